package io.warpgauge.internal.kineto;

import io.warpgauge.internal.chrome.ChromeFile;
import io.warpgauge.internal.format.OtherFormats;
import io.warpgauge.internal.spi.FileHead;
import io.warpgauge.internal.spi.ProfileReader;
import io.warpgauge.internal.spi.UnknownFormatException;
import io.warpgauge.internal.store.ProfileData;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Streams a trace, so that memory holds only its GPU events and the calls behind them. */
public final class KinetoReader implements ProfileReader {
    /** A trace's metadata can be longer than the head, so any JSON is tried. */
    @Override
    public boolean recognises(FileHead head) {
        return head.isJson();
    }

    @Override
    public String description() {
        return "a Kineto trace";
    }

    @Override
    public ProfileData read(InputStream input, String name, @Nullable Path plainFile) throws IOException {
        KinetoTrace trace = new KinetoTrace();
        ChromeFile file = ChromeFile.read(input, trace);
        if (!file.hasList() || (file.hasEvents() && !trace.isKinetos())) {
            throw new UnknownFormatException(whatElse(file, trace));
        }
        if (!file.hasEvents() && !file.hasField("traceEvents")) {
            throw new IOException("it is an empty list");
        }
        return trace.toProfile(name, file.damage());
    }

    private static String whatElse(ChromeFile file, KinetoTrace trace) {
        if (file.hasField("rocprofiler-sdk-tool")) {
            return OtherFormats.ROCPROF;
        }
        if (file.hasField("schema") && file.hasField("nodes")) {
            return "it is a PyTorch execution trace, which has no times. Give the file that export_chrome_trace wrote";
        }
        return trace.isChromes()
                ? "it is a Chrome trace, but not from Kineto or ONNX Runtime. Others, such as those of TensorFlow, JAX and rocprof, aren't read. "
                        + OtherFormats.RECORD_AGAIN
                : "it is JSON, but neither a Warpgauge profile nor a Kineto trace";
    }
}

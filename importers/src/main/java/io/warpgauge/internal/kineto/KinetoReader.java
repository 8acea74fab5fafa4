package io.warpgauge.internal.kineto;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.warpgauge.internal.format.Limits;
import io.warpgauge.internal.format.ProfileFiles;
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
    private static final String NOT_A_TRACE = "it is JSON, but neither a Warpgauge profile nor a Kineto trace";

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
        // Kineto prints infinite rates as bare words, and doesn't escape all that it copies from programs.
        JsonFactory factory = Limits.jsonFactoryBuilder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
                .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
                .build();
        try (JsonParser json = factory.createParser(input)) {
            KinetoTrace trace = new KinetoTrace();
            if (json.nextToken() == JsonToken.START_ARRAY) {
                readEvents(json, trace);
            } else {
                readObject(json, trace);
            }
            if (json.nextToken() != null) {
                throw new IOException("more follows the end of its JSON");
            }
            return trace.toProfile(name);
        }
    }

    private static void readObject(JsonParser json, KinetoTrace trace) throws IOException {
        boolean hasEvents = false;
        for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
            json.nextToken();
            switch (field) {
                case "traceEvents" -> {
                    if (hasEvents || !json.isExpectedStartArrayToken()) {
                        throw new IOException("its \"traceEvents\" is not one list");
                    }
                    hasEvents = true;
                    readEvents(json, trace);
                }
                case "deviceProperties", "computeProperties" -> trace.setDevices(KinetoDevices.read(json));
                case "distributedInfo" -> trace.setRank(Scalars.read(json).number("rank"));
                case "warpgauge" -> trace.setRest(ProfileFiles.readEmbedded(json));
                case "baseTimeNanoseconds" -> trace.setBaseNanos(json.getValueAsLong());
                default -> {}
            }
            json.skipChildren();
        }
        if (!hasEvents) {
            throw new UnknownFormatException(NOT_A_TRACE);
        }
    }

    private static void readEvents(JsonParser json, KinetoTrace trace) throws IOException {
        KinetoEvent event = new KinetoEvent();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            if (!json.isExpectedStartObjectToken()) {
                throw new IOException("it has a list of events, and one is not an object (line "
                        + json.currentLocation().getLineNr() + ")");
            }
            if (event.read(json)) {
                trace.add(event);
            }
        }
    }
}

package io.warpgauge.internal.chrome;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.warpgauge.internal.format.Limits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.SequenceInputStream;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Jackson's part in reading a trace: its encoding, its texts and its metadata. */
final class Lenient {
    static final JsonFactory JSON = Limits.jsonFactoryBuilder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
            .enable(JsonReadFeature.ALLOW_MISSING_VALUES)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .build();

    private Lenient() {}

    /**
     * Returns a file as UTF-8 with no byte-order mark.
     *
     * @param parser one that was made for the input, and has read no token yet
     */
    static InputStream asUtf8(InputStream input, JsonParser parser) throws IOException {
        if (parser.getInputSource() instanceof Reader wide) {
            return ReaderInputStream.builder().setReader(wide).setCharset(UTF_8).get();
        }
        ByteArrayOutputStream ahead = new ByteArrayOutputStream();
        parser.releaseBuffered(ahead);
        return new SequenceInputStream(
                new ByteArrayInputStream(ahead.toByteArray()), CloseShieldInputStream.wrap(input));
    }
}

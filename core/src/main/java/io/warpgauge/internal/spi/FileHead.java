package io.warpgauge.internal.spi;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Arrays;

/** The start of a file, by which its format is told. Jackson reads it, and so settles its encoding. */
public final class FileHead {
    private static final JsonFactory JSON = new JsonFactory();

    private final byte[] bytes;
    private boolean blank;
    private boolean json;
    private String statedFormat = "";

    public FileHead(byte[] bytes) {
        this.bytes = bytes;
        // A crash can leave a file of zeros.
        blank = Arrays.equals(bytes, new byte[bytes.length]);
        try (JsonParser parser = JSON.createParser(bytes)) {
            JsonToken first = parser.nextToken();
            blank |= first == null;
            json = first != null && first.isStructStart();
            if (first == JsonToken.START_OBJECT) {
                statedFormat = formatIn(parser);
            }
        } catch (IOException expected) {
            // The head ends anywhere, and may not be JSON at all. Whichever reader takes the file reports real damage.
        }
    }

    private static String formatIn(JsonParser object) throws IOException {
        for (String field = object.nextFieldName(); field != null; field = object.nextFieldName()) {
            if (object.nextToken() == JsonToken.VALUE_STRING && field.equals("format")) {
                return object.getText();
            }
            object.skipChildren();
        }
        return "";
    }

    public boolean isBlank() {
        return blank;
    }

    /** Returns whether it opens a JSON object or list. */
    public boolean isJson() {
        return json;
    }

    /** Returns whether it is a JSON object whose own "format", and not a nested one, is this. */
    public boolean statesFormat(String format) {
        return statedFormat.equals(format);
    }

    /** Returns whether its first bytes are a binary format's ASCII signature. */
    public boolean startsWith(String signature) {
        return new String(bytes, 0, Math.min(bytes.length, signature.length()), US_ASCII).equals(signature);
    }
}

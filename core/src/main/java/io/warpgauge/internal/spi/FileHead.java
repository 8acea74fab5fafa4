package io.warpgauge.internal.spi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** The start of a file, by which its format is told. Jackson reads it, and so settles its encoding. */
public final class FileHead {
    private static final JsonFactory JSON = new JsonFactory();

    private final byte[] bytes;
    private boolean blank;
    private boolean json;
    private String statedFormat = "";
    private final Map<String, String> firstEvent = new HashMap<>();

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
            } else if (first == JsonToken.START_ARRAY) {
                readFirstEvent(parser);
            }
        } catch (IOException expected) {
            // The head ends anywhere, and may not be JSON at all. Whichever reader takes the file reports real damage.
        }
    }

    private String formatIn(JsonParser object) throws IOException {
        for (String field = object.nextFieldName(); field != null; field = object.nextFieldName()) {
            if (object.nextToken() == JsonToken.VALUE_STRING && field.equals("format")) {
                return object.getText();
            }
            if (field.equals("traceEvents") && object.isExpectedStartArrayToken()) {
                readFirstEvent(object);
                break;
            }
            object.skipChildren();
        }
        return "";
    }

    private void readFirstEvent(JsonParser list) throws IOException {
        if (list.nextToken() == JsonToken.START_OBJECT) {
            for (String field = list.nextFieldName(); field != null; field = list.nextFieldName()) {
                list.nextToken();
                firstEvent.put(field, list.getText());
                list.skipChildren();
            }
        }
    }

    /** Returns a field of the first event of a Chrome trace as text, which is empty if there is none. */
    public String ofFirstEvent(String field) {
        return firstEvent.getOrDefault(field, "");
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

    /** Returns whether its first bytes are a binary format's signature, which has a character for each byte. */
    public boolean startsWith(String signature) {
        return new String(bytes, 0, Math.min(bytes.length, signature.length()), ISO_8859_1).equals(signature);
    }

    public InputStream stream() {
        return new ByteArrayInputStream(bytes);
    }
}

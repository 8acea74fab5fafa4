package io.warpgauge.internal.kineto;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The plain fields of a small object. Data binding would read it too, but takes longer to load than most traces to read. */
record Scalars(Map<String, String> texts, Map<String, Long> numbers) {
    /** Reads the parser's present value. One that isn't an object has no fields. */
    static Scalars read(JsonParser json) throws IOException {
        Scalars scalars = new Scalars(new HashMap<>(), new HashMap<>());
        if (json.isExpectedStartObjectToken()) {
            for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
                if (json.nextToken() == JsonToken.VALUE_STRING) {
                    scalars.texts.put(field, json.getText());
                }
                scalars.numbers.put(field, KinetoEvent.number(json));
                json.skipChildren();
            }
        }
        json.skipChildren();
        return scalars;
    }

    /** Returns a whole number that isn't negative, however it is written. */
    Optional<Long> number(String field) {
        return Optional.ofNullable(numbers.get(field)).filter(number -> number >= 0);
    }
}

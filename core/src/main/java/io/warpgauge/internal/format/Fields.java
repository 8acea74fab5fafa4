package io.warpgauge.internal.format;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** The fields of a small JSON object in a profile. One that is missing or of the wrong type is an error. */
record Fields(JsonNode node) {
    static IOException damaged(String detail) {
        return new IOException("the profile is damaged: " + detail);
    }

    static <T> T byKey(T[] known, Function<T, String> keyOf, String key, String what) throws IOException {
        return Arrays.stream(known)
                .filter(value -> keyOf.apply(value).equals(key))
                .findFirst()
                .orElseThrow(() -> damaged("\"" + key + "\" is not a known " + what));
    }

    static long wholeNumber(JsonNode value, String what) throws IOException {
        if (!value.isIntegralNumber() || !value.canConvertToLong()) {
            throw damaged(what + " is not a whole number");
        }
        return value.longValue();
    }

    static int smallNumber(JsonNode value, String what) throws IOException {
        long number = wholeNumber(value, what);
        if (number != (int) number) {
            throw damaged(what + " is out of range");
        }
        return (int) number;
    }

    boolean has(String name) {
        return node.has(name);
    }

    long number(String name) throws IOException {
        return wholeNumber(node.path(name), "\"" + name + "\"");
    }

    int integer(String name) throws IOException {
        return smallNumber(node.path(name), "\"" + name + "\"");
    }

    String text(String name) throws IOException {
        return typed(name, JsonNode::isTextual, "text").textValue();
    }

    boolean flag(String name) throws IOException {
        return typed(name, JsonNode::isBoolean, "true or false").booleanValue();
    }

    JsonNode list(String name) throws IOException {
        return typed(name, JsonNode::isArray, "a list");
    }

    Map<String, String> texts(String name) throws IOException {
        Fields object = new Fields(typed(name, JsonNode::isObject, "an object"));
        Map<String, String> texts = new LinkedHashMap<>();
        for (Iterator<String> keys = object.node.fieldNames(); keys.hasNext(); ) {
            String key = keys.next();
            texts.put(key, object.text(key));
        }
        return texts;
    }

    private JsonNode typed(String name, Predicate<JsonNode> isType, String type) throws IOException {
        JsonNode value = node.path(name);
        if (!isType.test(value)) {
            throw damaged("\"" + name + "\" is " + (value.isMissingNode() ? "missing" : "not " + type));
        }
        return value;
    }
}

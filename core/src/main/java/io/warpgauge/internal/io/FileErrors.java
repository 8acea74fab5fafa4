package io.warpgauge.internal.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonMappingException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipException;

/** Says in words why a file operation failed. */
public final class FileErrors {
    private static final int MOST_SEARCHED_BYTES = 32 << 20;
    private static final Pattern CONFLICT = Pattern.compile("^\\uFEFF?([<=>|])\\1{6}(?= |$)", Pattern.MULTILINE);

    private FileErrors() {}

    public static String describe(IOException error) {
        if (error instanceof NoSuchFileException) {
            return "there is no such file";
        }
        if (error instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (error instanceof FileAlreadyExistsException inTheWay) {
            return inTheWay.getFile() + " is in the way";
        }
        if (error instanceof EOFException || error instanceof JsonEOFException) {
            return "it is truncated";
        }
        if (error instanceof ZipException) {
            return "its gzip data is damaged (" + error.getMessage() + ")";
        }
        if (error instanceof StreamConstraintsException limit) {
            return "its JSON passes a limit (" + limit.getOriginalMessage() + ")";
        }
        if (error instanceof JsonProcessingException json) {
            // Jackson's advice on its own options is no use to the owner of a file.
            String detail =
                    json.getOriginalMessage().lines().findFirst().orElse("").replaceFirst(": enable `.*", "");
            if (detail.startsWith("Unexpected end-of-input")) {
                return "it is truncated";
            }
            JsonLocation place = json.getLocation();
            return "its JSON can't be read"
                    + (place == null ? "" : " at line " + place.getLineNr() + ", column " + place.getColumnNr()) + " ("
                    + detail + ")";
        }
        return String.valueOf(error.getMessage()).lines().findFirst().orElse(error.toString());
    }

    /** Returns where in its JSON a value didn't fit. */
    public static JsonPointer placeOf(JsonMappingException failure) {
        JsonPointer place = JsonPointer.empty();
        for (JsonMappingException.Reference step : failure.getPath()) {
            place = step.getFieldName() == null
                    ? place.appendIndex(step.getIndex())
                    : place.appendProperty(step.getFieldName());
        }
        return place;
    }

    /** Returns the failure to read a file, with its cause. Where Git has left a pointer or a conflict in it, that is the cause. */
    public static IOException unreadable(Path file, IOException failure) {
        IOException cause = leftByGit(file, failure).map(IOException::new).orElse(failure);
        return new IOException("Can't read " + file + ": " + describe(cause), cause);
    }

    private static Optional<String> leftByGit(Path file, IOException failure) {
        // A pipe can't be read twice.
        if (!Files.isRegularFile(file)) {
            return Optional.empty();
        }
        try (InputStream input = Files.newInputStream(file)) {
            String text = new String(
                    input.readNBytes(failure instanceof JsonProcessingException ? MOST_SEARCHED_BYTES : 4096), UTF_8);
            if (text.startsWith("version https://git-lfs")) {
                return Optional.of("it is a Git LFS pointer. Run git lfs pull");
            }
            Matcher marker = CONFLICT.matcher(text);
            return marker.find()
                    ? Optional.of("it has the markers of a merge conflict, from line "
                            + text.substring(0, marker.end()).lines().count() + ". Resolve the conflict")
                    : Optional.empty();
        } catch (IOException unreadable) {
            return Optional.empty();
        }
    }
}

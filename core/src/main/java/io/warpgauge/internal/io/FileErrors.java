package io.warpgauge.internal.io;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.zip.ZipException;

/** Says in words why a file operation failed. */
public final class FileErrors {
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
            String detail = json.getOriginalMessage().lines().findFirst().orElse("");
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
}

package io.warpgauge.internal.spi;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** The kinds of file that can hold compiled kernels, as their first bytes tell them. */
public enum CompiledFormat {
    ELF,
    FATBIN,
    STATIC_LIBRARY,
    JAR,
    PTX;

    public static final int HEAD_BYTES = 4096;
    private static final Pattern PTX_VERSION = Pattern.compile("(?m)^\\W{0,4}\\.version\\s+\\d+\\.\\d");

    public static Optional<CompiledFormat> of(String name, byte[] head) {
        String text = new String(head, ISO_8859_1);
        if (text.startsWith("\177ELF")) {
            return Optional.of(ELF);
        } else if (text.startsWith("P\355U\272")) {
            return Optional.of(FATBIN);
        } else if (text.startsWith("!<arch>\n")) {
            return Optional.of(STATIC_LIBRARY);
        } else if (text.startsWith("PK\3\4")) {
            return Optional.of(JAR);
        }
        return name.endsWith(".ptx") || PTX_VERSION.matcher(text).find() ? Optional.of(PTX) : Optional.empty();
    }

    public static byte[] headOf(Path file) throws IOException {
        try (InputStream input = Files.newInputStream(file)) {
            return input.readNBytes(HEAD_BYTES);
        }
    }

    /** Returns whether this is such a file. A pipe isn't looked at, since it can't be read twice. */
    public static boolean isCompiled(Path file) throws IOException {
        return Files.isRegularFile(file) && of(file.toString(), headOf(file)).isPresent();
    }
}

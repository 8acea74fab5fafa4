package io.warpgauge.internal.cuda.locate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;

/** The system's loader, through Warpgauge's C++ library, which must already be loaded. */
public final class SharedLibraries {
    private SharedLibraries() {}

    /** Loads a library by path or by name, and returns what went wrong. */
    public static Optional<String> load(Object library) {
        byte[] error = loadLibrary(library.toString().getBytes(UTF_8));
        return error.length == 0 ? Optional.empty() : Optional.of(new String(error, UTF_8));
    }

    /** Returns whether a loaded library has the symbol. Calling one that it lacks would end the process. */
    public static boolean has(String library, String symbol) {
        return hasSymbol(library.getBytes(UTF_8), symbol.getBytes(UTF_8));
    }

    private static native byte[] loadLibrary(byte[] path);

    private static native boolean hasSymbol(byte[] path, byte[] symbol);
}

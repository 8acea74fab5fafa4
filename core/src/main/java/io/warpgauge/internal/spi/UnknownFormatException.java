package io.warpgauge.internal.spi;

import java.io.IOException;

/** A file is no kind of recording, as opposed to a damaged one. */
public final class UnknownFormatException extends IOException {
    private static final long serialVersionUID = 1;

    public UnknownFormatException(String cause) {
        super(cause);
    }
}

package io.warpgauge.internal.spi;

/** Something can't be had on this machine. The message gives the cause and the cure. */
public final class UnavailableException extends Exception {
    private static final long serialVersionUID = 1;

    private final String reason;

    public UnavailableException(String cause, String cure) {
        super(cause + ". " + cure);
        reason = cause + ". " + cure;
    }

    @Override
    public String getMessage() {
        return reason;
    }
}

package io.warpgauge.internal.cuda.nvml;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;

/** NVML through Warpgauge's C++ library, which needs only the driver. */
final class OwnBinding implements Binding {
    private record Handle(long address) implements Device {
        static Optional<Device> of(long address) {
            return address == 0 ? Optional.empty() : Optional.of(new Handle(address));
        }

        @Override
        public Optional<Device> board() {
            return of(boardOf(address));
        }

        @Override
        @SuppressWarnings("EnumOrdinal") // a test compares the two bindings' readings
        public int read(Query query, long[] values) {
            return query(address, query.ordinal(), values);
        }
    }

    @Override
    public int init() {
        return start(Nvml.LIBRARY.getBytes(UTF_8));
    }

    @Override
    public Optional<Device> byUuid(String uuid) {
        return Handle.of(handleOf(uuid.getBytes(UTF_8)));
    }

    private static native int start(byte[] library);

    /** These two return 0 where there is none. */
    private static native long handleOf(byte[] uuid);

    private static native long boardOf(long instance);

    private static native int query(long handle, int query, long[] values);
}

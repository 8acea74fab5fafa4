package io.warpgauge.internal.cuda;

import io.warpgauge.internal.cuda.decode.RecordMemory;

/** What records point to, in this process. */
final class LiveMemory implements RecordMemory {
    @Override
    public String text(long address) {
        return Bridge.text(Bridge.readText(address));
    }

    @Override
    public String demangle(String name) {
        // A plain name can also be a type's code: "f" would become "float".
        return name.startsWith("_Z") ? Bridge.text(Bridge.demangle(Bridge.utf8(name))) : name;
    }

    @Override
    public String functionName(int domain, int id) {
        return Bridge.text(Bridge.callbackName(domain, id));
    }

    @Override
    public void free(long address) {
        Bridge.free(address);
    }
}

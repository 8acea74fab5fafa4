package io.warpgauge.internal.cuda.locate;

import io.warpgauge.internal.session.Setting;

/** A toolkit library that Warpgauge looks for. */
public enum NvidiaLibrary {
    CUPTI("libcupti", Setting.CUPTI, "cuda-cupti"),
    CUDART("libcudart", Setting.CUDART, "cuda-cudart");

    final String stem;
    final Setting setting;
    final String condaPackage;

    NvidiaLibrary(String stem, Setting setting, String condaPackage) {
        this.stem = stem;
        this.setting = setting;
        this.condaPackage = condaPackage;
    }

    String fileName(int major) {
        return stem + ".so." + major;
    }
}

package io.warpgauge.internal.spark;

import io.warpgauge.internal.settings.Setting;
import io.warpgauge.internal.settings.Settings;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.SparkConf;

/** Reads the settings from Spark's configuration, which reaches the executors too. */
final class SparkSettings {
    private SparkSettings() {}

    static Settings of(SparkConf conf) {
        Map<String, String> given = new HashMap<>();
        for (scala.Tuple2<String, String> each : conf.getAllWithPrefix("spark." + Setting.PREFIX)) {
            given.put(Setting.PREFIX + each._1(), each._2());
        }
        return Settings.load(given);
    }
}

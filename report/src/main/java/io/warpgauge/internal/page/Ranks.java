package io.warpgauge.internal.page;

import io.warpgauge.internal.agent.RecordingFolder;
import io.warpgauge.internal.format.ProfileFiles;
import io.warpgauge.internal.store.Origin;
import io.warpgauge.internal.store.ProfileData;
import io.warpgauge.internal.store.RowKind;
import io.warpgauge.internal.store.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The recordings on a page, which get a view on one axis if they are the processes of one job. */
final class Ranks {
    private interface Recording {
        ProfileData load() throws IOException;
    }

    /** Where a recording's own view is on the page. */
    record Address(String key, String source) {}

    private final List<Recording> recordings = new ArrayList<>();
    private final List<Address> addresses = new ArrayList<>();

    void add(ProfileData recording, String source) {
        recordings.add(() -> recording);
        addresses.add(new Address(recording.origin().name(), source));
    }

    /** Tests and Spark's stages have results too, but only a recorded JVM is a process. */
    void addIfJvm(SavedResult result, Path profile, String source) {
        if (result.key().startsWith(RecordingFolder.PREFIX) && Files.exists(profile)) {
            recordings.add(() -> ProfileFiles.read(profile));
            addresses.add(new Address(result.key(), source));
        }
    }

    void showOn(HtmlPage page) throws IOException {
        if (recordings.size() < 2) {
            return;
        }
        List<ProfileData> ranks = new ArrayList<>();
        for (Recording recording : recordings) {
            ranks.add(workOf(recording.load()));
        }
        if (belongTogether(ranks)) {
            String name = "All " + ranks.size() + (areStated(ranks) ? " ranks" : " processes");
            page.addOverview(
                    SavedResult.of(new TestResult("all", name, TestResult.Status.RECORDED, "", "", List.of()), null),
                    () -> ProfileView.ofRanks(members(ranks), addresses));
        }
    }

    private static ProfileData workOf(ProfileData recording) {
        Map<RowKind, Table> work = new EnumMap<>(RowKind.class);
        recording.workTables().forEach(table -> work.put(table.kind(), table));
        return recording.withEvents(recording.window(), work, recording.losses());
    }

    /** Puts them on the first one's clock. */
    private List<Member> members(List<ProfileData> ranks) {
        boolean stated = areStated(ranks);
        boolean namesDiffer =
                ranks.stream().map(rank -> rank.origin().name()).distinct().count() == ranks.size();
        List<Member> members = new ArrayList<>();
        for (int place = 0; place < ranks.size(); place++) {
            ProfileData rank = ranks.get(place);
            String source = addresses.get(place).source();
            String name = rank.origin().name() + (namesDiffer || source.isEmpty() ? "" : " in " + source);
            members.add(new Member(
                    stated ? "rank " + statedBy(rank) : name,
                    rank,
                    rank.origin().epochOffsetNanos() - ranks.get(0).origin().epochOffsetNanos()));
        }
        return members;
    }

    /** Returns whether each states another rank, or all were running at one time. */
    private static boolean belongTogether(List<ProfileData> recordings) {
        if (recordings.stream().anyMatch(data -> data.window().isEmpty())) {
            return false;
        }
        long lastStart = Long.MIN_VALUE;
        long firstEnd = Long.MAX_VALUE;
        for (ProfileData data : recordings) {
            lastStart = Math.max(
                    lastStart, data.origin().epochOffsetNanos() + data.window().start(0));
            firstEnd = Math.min(
                    firstEnd, data.origin().epochOffsetNanos() + data.window().lastEnd());
        }
        return areStated(recordings) || lastStart < firstEnd;
    }

    private static boolean areStated(List<ProfileData> recordings) {
        return recordings.stream()
                        .map(Ranks::statedBy)
                        .filter(rank -> !rank.isEmpty())
                        .distinct()
                        .count()
                == recordings.size();
    }

    private static String statedBy(ProfileData recording) {
        return recording.origin().environment().getOrDefault(Origin.RANK, "");
    }
}

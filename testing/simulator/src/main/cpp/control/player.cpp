#include "player.h"

#include <algorithm>
#include <sstream>

#include "engine/activity.h"
#include "engine/call.h"
#include "engine/subscriber.h"

namespace gpusim {

namespace {

std::string restOf(std::istream& fields) {
    std::string text;
    std::getline(fields >> std::ws, text);
    return text;
}

Work readWork(const std::string& type, std::istream& fields) {
    Work work;
    if (type == "kernel") {
        KernelRecord& k = work.kernel;
        work.kind = KIND_CONCURRENT_KERNEL;
        fields >> k.gridX >> k.gridY >> k.gridZ >> k.blockX >> k.blockY >> k.blockZ >> k.registersPerThread >>
            k.dynamicSharedMemory;
        k.name = subscriber::intern(restOf(fields));
        return work;
    }
    work.kind = type == "copy" ? KIND_MEMCPY : KIND_MEMSET;
    unsigned direction = 0;
    fields >> work.copy.bytes >> direction;
    work.copy.copyKind = static_cast<uint8_t>(direction);
    return work;
}

}  // namespace

void play(const std::string& script) {
    Call announce = GPUSIM_CALL(cuGraphLaunch, kContext);
    announce.run([](Call&) { return 0; });
    Context& context = *announce.context;
    int64_t origin = now();
    int64_t lastEnd = origin;
    std::map<int64_t, uint32_t> correlations;

    std::istringstream lines(script);
    for (std::string line; std::getline(lines, line);) {
        std::istringstream fields(line);
        std::string type;
        int64_t start = 0, end = 0, recorded = 0, lane = 0;
        fields >> type >> start >> end >> recorded >> lane;
        start += origin;
        end += origin;
        uint32_t correlation = correlations.try_emplace(recorded, newCorrelation()).first->second;
        uint32_t laneId = static_cast<uint32_t>(lane);
        uint32_t code = 0;
        if (type == "driver" || type == "runtime") {
            bool driver = type == "driver";
            fields >> code;
            subscriber::nameFunction(driver ? CB_DOMAIN_DRIVER_API : CB_DOMAIN_RUNTIME_API, code, restOf(fields));
            activity::emit(ApiRecord{driver ? KIND_DRIVER : KIND_RUNTIME, code, stamp(start), stamp(end), 0, laneId,
                                     correlation, 0});
        } else if (type == "sync") {
            fields >> code;
            activity::emit(SyncRecord{KIND_SYNCHRONIZATION, code, stamp(start), stamp(end), correlation, context.id,
                                      laneId, kNoId});
        } else {
            lastEnd = std::max(lastEnd, end);
            record(readWork(type, fields), context, laneId, correlation, 0, start, end);
        }
        if (fields.fail()) violation("a line of the script can't be read: " + line);
    }
    std::lock_guard lock(machine().mutex);
    context.readyAt = std::max(context.readyAt, lastEnd);
}

}  // namespace gpusim

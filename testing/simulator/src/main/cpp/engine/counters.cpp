#include "counters.h"

#include <cstdlib>
#include <fstream>
#include <map>
#include <mutex>
#include <sstream>

namespace gpusim::counters {
namespace {

using Values = std::map<std::pair<std::string, std::string>, double>;

Values parse(std::istream&& table) {
    Values values;
    for (std::string kernel, metric, value;
         std::getline(table, kernel, '\t') && std::getline(table, metric, '\t') && std::getline(table, value);) {
        std::istringstream number(value);
        number.imbue(std::locale::classic());
        number >> values[{kernel, metric}];
    }
    return values;
}

struct Played {
    std::mutex mutex;
    Values values;
};

Played& played() {
    static const char* file = std::getenv("GPUSIM_COUNTERS");
    static auto* all = new Played{{}, file != nullptr ? parse(std::ifstream(file)) : Values()};
    return *all;
}

}  // namespace

void play(const std::string& table) {
    std::lock_guard lock(played().mutex);
    played().values = parse(std::istringstream(table));
}

std::optional<double> of(const std::string& kernel, const std::string& metric) {
    std::lock_guard lock(played().mutex);
    auto found = played().values.find({kernel, metric});
    return found == played().values.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace gpusim::counters

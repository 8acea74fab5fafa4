#include "smi_log.h"

#include <cstdlib>
#include <map>
#include <mutex>
#include <sstream>
#include <vector>

namespace gpusim::smi_log {
namespace {

struct Log {
    std::mutex mutex;
    std::vector<std::map<std::string, double>> rows;
    size_t played = 0;
};

Log& log() {
    static Log* only = new Log();
    return *only;
}

// Units follow both headings and values, after a space.
std::vector<std::string> firstWords(const std::string& line) {
    std::vector<std::string> words;
    std::istringstream cells(line);
    for (std::string cell; std::getline(cells, cell, ',');) std::istringstream(cell) >> words.emplace_back();
    return words;
}

}  // namespace

void play(const std::string& csv) {
    std::lock_guard lock(log().mutex);
    log().rows.clear();
    log().played = 0;
    std::istringstream lines(csv);
    std::string line;
    std::getline(lines, line);
    std::vector<std::string> columns = firstWords(line);
    while (std::getline(lines, line)) {
        std::vector<std::string> cells = firstWords(line);
        if (cells.size() != columns.size()) continue;
        auto& row = log().rows.emplace_back();
        for (size_t i = 0; i < cells.size(); i++) {
            char* end = nullptr;
            double number = std::strtod(cells[i].c_str(), &end);
            if (!cells[i].empty() && *end == '\0') row[columns[i]] = number;
        }
    }
}

bool isPlaying() {
    std::lock_guard lock(log().mutex);
    return !log().rows.empty();
}

void advance() {
    std::lock_guard lock(log().mutex);
    if (log().played < log().rows.size()) log().played++;
}

std::optional<double> value(const std::string& column) {
    std::lock_guard lock(log().mutex);
    if (log().rows.empty()) return std::nullopt;
    const auto& row = log().rows[log().played == 0 ? 0 : log().played - 1];
    auto found = row.find(column);
    return found == row.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace gpusim::smi_log

// With a file, prints where the real CUPTI finds each record in it. Without, prints the driver functions' names.
#include <cupti.h>

#include <cstdio>
#include <fstream>
#include <iterator>
#include <vector>

int main(int count, char** arguments) {
    if (count < 2) {
        for (uint32_t id = 1; id < 4096; id++) {
            const char* name = nullptr;
            if (cuptiGetCallbackName(CUPTI_CB_DOMAIN_DRIVER_API, id, &name) == CUPTI_SUCCESS && name != nullptr &&
                name[0] == 'c')
                std::puts(name);
        }
        return 0;
    }
    std::ifstream file(arguments[1], std::ios::binary);
    std::vector<uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
    CUpti_Activity* record = nullptr;
    CUptiResult status;
    while ((status = cuptiActivityGetNextRecord(bytes.data(), bytes.size(), &record)) == CUPTI_SUCCESS) {
        std::printf("%td ", reinterpret_cast<uint8_t*>(record) - bytes.data());
    }
    std::printf("status %d\n", status);
}

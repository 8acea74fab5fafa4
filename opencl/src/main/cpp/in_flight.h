// The commands that have been enqueued and not yet seen to end. They are polled, since a runtime's callbacks can come
// after clFinish has returned, or never.
#pragma once

#include "records.h"
#include "runtime.h"
#include "user_events.h"

namespace warpgauge::opencl::in_flight {

struct Command {
    Record record;
    const Runtime* cl = nullptr;
    // The recorder holds one reference to it.
    Event event = nullptr;
    bool isInOrder = true;
    user_events::Gates gates;
    int64_t order = 0;
};

// How the commands before a mark stand, from best to worst. Bridge.java has the same order.
enum class Progress { kEnded, kHeld, kRunning, kMoreToRead };

void addHooks();

void add(Command command);

// Flushes all queues, and returns a mark between the commands so far and later ones.
int64_t mark();

// Makes records of some of the commands that have ended. A mark of 0 stands for now.
Progress poll(int64_t mark);

// Reports the commands before the mark that user events hold up, and stops waiting for them.
void excuseHeld(int64_t mark);

// Releases the events of all commands that have ended, since they hold references that the client could see.
void letGoOfEnded() noexcept;

// Says that the client has released memory, which the event of a command that used it may hold on to.
void noteRelease() noexcept;

// Releases those events, once their commands have ended, if there may be any.
void letGoOfReleased() noexcept;

// Keeps the recorder out of the runtime from now on. A runtime's destructors run as the process exits.
void close();

}  // namespace warpgauge::opencl::in_flight

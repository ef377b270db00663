#include "cli/command.h"

extern const command command_evolve;
extern const command command_sweep;
extern const command command_evaluate;
extern const command command_learn;
extern const command command_rules;
extern const command command_losses;
extern const command command_sensors;
extern const command command_replay;
extern const command command_info;
extern const command command_serve;
extern const command command_level;
extern const command command_judge;
extern const command command_trace;
extern const command command_bench;

// clang-format off
const command *const commands[] = {
    &command_evolve,
    &command_sweep,
    &command_evaluate,
    &command_learn,
    &command_rules,
    &command_losses,
    &command_sensors,
    &command_replay,
    &command_info,
    &command_serve,
    &command_level,
    &command_judge,
    &command_trace,
    &command_bench,
    NULL,
};
// clang-format on

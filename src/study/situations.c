#include "study/situations.h"

#include <stdlib.h>

#include "sensor/sensing.h"

enum { STEPS_BEFORE_A_MEETING = 4, CLOSE = 28, STALLED = 8, STEPS_TO_BE_SAFE = 12, NEAR = 48 };

#define READING(steps, step, id) ((steps)->of[step].readings.of[MV_SENSE_##id] + MV_LEAST_##id)

static bool is_over_a_pit(const mv_step_list *s, int step)
{
    return !READING(s, step, ON_GROUND) && READING(s, step, PIT_DISTANCE) <= 0;
}

/* Of the flight after a take-off; -1 if it passes over none. Sets where he lands. */
static int pit_after(const mv_step_list *s, int take_off, int *landing)
{
    enum { MIDDLING = 5, WIDE = 9 };
    int width = 0;
    for (*landing = take_off + 1; *landing < s->count && !READING(s, *landing, ON_GROUND);
         ++*landing)
        if (is_over_a_pit(s, *landing))
            width = mv_max(width, READING(s, *landing, PIT_WIDTH));
    return width == 0 ? -1 : (width >= MIDDLING) + (width >= WIDE);
}

static int stall_at(const mv_step_list *s, int step)
{
    return MV_FIRST_STALL + (READING(s, step, WALL_DISTANCE) <= NEAR  ? 0
                             : READING(s, step, PIT_DISTANCE) <= NEAR ? 1
                                                                      : 2);
}

static int meeting_at(const mv_step_list *s, int step)
{
    return MV_FIRST_MEETING + (READING(s, step, ON_GROUND)     ? 0
                               : READING(s, step, SPEED_Y) > 0 ? 1
                                                               : 2);
}

static bool is_close(const mv_step_list *s, int step)
{
    return abs(READING(s, step, ENEMY_DX)) <= CLOSE && abs(READING(s, step, ENEMY_DY)) <= CLOSE;
}

mv_moment mv_moment_of_loss(const mv_step_list *steps)
{
    const int ending = steps->outcome.ending, last = steps->count - 1;
    int step = last;
    if (ending > MV_FELL) {
        while (step > 0 && last - step < STEPS_TO_BE_SAFE && is_close(steps, step - 1))
            step--;
        return (mv_moment){meeting_at(steps, step) + MV_MEETING_KINDS * (ending - MV_FELL - 1),
                           mv_max(step - STEPS_BEFORE_A_MEETING, 0)};
    }
    while (step > 0 && (ending == MV_FELL ? !READING(steps, step, ON_GROUND)
                                          : READING(steps, step, STALLED) > STALLED))
        step--;
    return (mv_moment){ending == MV_FELL ? mv_max(pit_after(steps, step, &(int){0}), 0)
                                         : stall_at(steps, step),
                       step};
}

int mv_hazard_passed_at(const mv_step_list *steps, int step)
{
    const int meeting = step + STEPS_BEFORE_A_MEETING, later = meeting + STEPS_TO_BE_SAFE;
    if (later >= steps->count)
        return -1;
    int landing = steps->count;
    const int pit = READING(steps, step, ON_GROUND) ? pit_after(steps, step, &landing) : -1;
    if (pit >= 0 && landing < steps->count &&
        READING(steps, step, PIT_DISTANCE) < steps->of[landing].x - steps->of[step].x)
        return pit;
    if (READING(steps, step, STALLED) == STALLED && READING(steps, later, STALLED) < STALLED)
        return stall_at(steps, step);
    return is_close(steps, meeting) && !is_close(steps, meeting - 1) &&
                   READING(steps, later, SIZE) >= READING(steps, step, SIZE)
               ? meeting_at(steps, meeting)
               : -1;
}

int mv_hazard_of(int situation)
{
    return situation < MV_FIRST_MEETING
               ? situation
               : MV_FIRST_MEETING + (situation - MV_FIRST_MEETING) % MV_MEETING_KINDS;
}

void mv_situation_write(int situation, FILE *file)
{
    static const char *const hazards[MV_HAZARDS] = {
        "a pit of up to 4 cells", "a pit of 5 to 8 cells", "a pit of 9 cells or more",
        "out of time at a wall",  "out of time at a pit",  "out of time in the open",
        "met on the ground",      "met while rising",      "met while falling"};
    if (situation >= MV_FIRST_MEETING)
        fprintf(file, "a %s ",
                mv_ending_name(MV_FELL + 1 + (situation - MV_FIRST_MEETING) / MV_MEETING_KINDS));
    fputs(hazards[mv_hazard_of(situation)], file);
}

const char *mv_moment_name(int situation)
{
    return situation < MV_FIRST_STALL     ? "at the take-off"
           : situation < MV_FIRST_MEETING ? "as he stalled"
                                          : "4 steps before it came close";
}

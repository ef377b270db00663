/* A run as it is being written: each look reads only the generations that are new. */
#ifndef MV_RUN_WATCH_H
#define MV_RUN_WATCH_H

#include <stdio.h>

#include "base/error.h"
#include "marevo/genome.h"

enum { MV_CURVE_POINTS = 1024 };

/* Starts as {0}. */
typedef struct mv_run_watch {
    char started[64], encoding[32];
    int generations, done, champion_generation;
    bool is_finished, is_race, is_validated;
    double seconds, score; /* the champion's validation score, or else the latest best fitness */
    int64_t steps, step_budget;
    double curve[MV_CURVE_POINTS]; /* `score` after every `stride` generations */
    int stride;
    int changed_in;       /* the last generation in which a race changed its best */
    char *before, *after; /* that genome's text; NULL until there is a change */
} mv_run_watch;

/* It starts afresh if another run has taken the file's place. */
mv_status mv_run_watch_update(mv_run_watch *watch, const char *path, mv_error *error);
void mv_run_watch_clear(mv_run_watch *watch);

/* The share of its budget that is spent. */
double mv_run_watch_share(const mv_run_watch *watch);
/* Bars that rise from the least score to the greatest. Returns the least, or NaN with no bar. */
double mv_run_watch_print_curve(const mv_run_watch *watch, int width, FILE *file);
/* The rules that the last change took away and added. */
void mv_run_watch_print_change(const mv_run_watch *watch, FILE *file);

#endif

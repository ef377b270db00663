/* bench/ablation builds v3 without each of the planner's four improvements, to measure its worth.
 */
#ifndef MV_AGENT_V3_ABLATION_H
#define MV_AGENT_V3_ABLATION_H

enum { MV_V3_NOTHING, MV_V3_VELOCITY, MV_V3_KEYS, MV_V3_AREAS, MV_V3_CUT_OFF };

#ifndef MV_V3_WITHOUT
#define MV_V3_WITHOUT MV_V3_NOTHING
#endif

static inline int mv_v3_has(int improvement)
{
    return improvement != MV_V3_WITHOUT;
}

#endif

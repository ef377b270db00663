/* What a study of rules has found, for people to read. */
#ifndef MV_STUDY_REPORT_H
#define MV_STUDY_REPORT_H

#include "study/ablation.h"

/* Each rule in words, with how often it fires and what is lost without it. */
void mv_print_explanation(const mv_ablation *ablation, FILE *file);

#endif

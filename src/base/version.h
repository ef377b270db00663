/* What the build says of itself. */
#ifndef MV_BASE_VERSION_H
#define MV_BASE_VERSION_H

extern const char mv_build_version[], mv_build_commit[], mv_build_compiler[];

#endif

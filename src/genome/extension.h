/* Encodings that are made at run time: reflex vocabularies, policies, and the agents of plug-ins.
 */
#ifndef MV_GENOME_EXTENSION_H
#define MV_GENOME_EXTENSION_H

#include <stdatomic.h>

#include "genome/policy/policy.h"
#include "sensor/plugins.h"

struct mv_extension {
    mv_encoding encoding;
    atomic_int holders;
    mv_plugins plugins;
    /* All that another process needs to make the same encoding, as strings end to end: a
     * vocabulary's text or an agent's name, and then each plug-in's hash and path. */
    char *recipe;
    size_t recipe_size;

    mv_reflex_vocabulary vocabulary;
    char *source; /* a cut-up text, which sensors that are only described point into */
    const mv_agent *agent;
    mv_policy policy;
};

/* Held once, with the plug-ins of a comma list, which may be NULL. Pass it to
 * mv_extension_hand_over() whether or not this fails. */
mv_status mv_extension_new(const char *plugins, mv_extension **extension, mv_error *error);

/* Once its vocabulary or its agent is in place, completes the encoding and hands it over. If the
 * status is not MV_OK, it is released instead. */
mv_status mv_extension_hand_over(mv_extension *extension, mv_status status,
                                 const mv_encoding **encoding, mv_error *error);

/* Whether one of its plug-ins has an agent of that name, which it then stands for. */
bool mv_extension_take_agent(mv_extension *e, const char *name);
/* `*encoding` is NULL if no plug-in has an agent of that name. */
mv_status mv_plugin_agent_find(const char *plugins, const char *name, const mv_encoding **encoding,
                               mv_error *error);

#endif

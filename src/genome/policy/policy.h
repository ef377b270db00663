/* Genomes that are described by an mv_genome_type: the network, and those of plug-ins. Each picks
 * actions of a reflex vocabulary from its readings. A row of genes is one byte, or one float. */
#ifndef MV_GENOME_POLICY_POLICY_H
#define MV_GENOME_POLICY_POLICY_H

#include "genome/reflex/vocabulary.h"

typedef struct mv_vocabulary_request mv_vocabulary_request;

/* Part of an encoding that was made at run time. It starts as {0}. */
typedef struct mv_policy {
    const char *name;
    const mv_genome_type *type; /* NULL if a run file describes it, and its plug-in is not loaded */
    uint64_t plugin_hash;       /* 0 for one that is built in */
    int count;                  /* of bytes or floats; 0 until it is known */
    bool is_floats;
    mv_policy_context context;
    const char *actions[MV_HYBRID_ACTIONS];
} mv_policy;

extern const mv_encoding_operations mv_policy_operations;
/* Stands for any plug-in's genome, until the plug-in is loaded. */
extern const mv_encoding mv_plugin_encoding;

/* The genome of that name, built in or of a plug-in, over the vocabulary that is requested. */
mv_status mv_policy_load(const char *name, const int *layers, int layer_count,
                         const mv_vocabulary_request *request, const mv_encoding **encoding,
                         mv_error *error);

/* A stored vocabulary names its genome in the lines "genome NAME LAYERS..." and
 * "made-of COUNT floats|bytes ORIGIN". */
bool mv_policy_has_line(const char *key);
mv_status mv_policy_read_line(mv_policy *policy, const char *key, char *rest, mv_error *error);
/* Finds the type, completes the encoding, and writes those lines. */
mv_status mv_policy_seal(mv_extension *extension, FILE *recipe, mv_error *error);
void mv_policy_write_name(const mv_policy *policy, FILE *file);

/* The text format (docs/genomes.md). */
bool mv_policy_is_text(const char *text);
/* Cuts up `text`. Release the genome with mv_genome_clear(). */
mv_status mv_policy_read(char *text, const char *source, const char *plugins, mv_genome *genome,
                         mv_error *error);
void mv_policy_write(const mv_genome *genome, FILE *file);

#endif

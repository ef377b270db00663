/* The run file (docs/run-file.md): a run's results, and its checkpoint.
 *
 * It is laid out in full under a temporary name and then renamed. From then on only values change,
 * never structure, and a counter of complete rows is written last. So a plain reader can open it
 * at any moment, also after the writer was killed. To resume, to extend or to make more room is
 * to do the same with a copy of its bytes, in which all that users added stays as it is. */
#ifndef MV_STORE_RUN_FILE_H
#define MV_STORE_RUN_FILE_H

#include <limits.h>

#include "search/champion.h"
#include "search/generation.h"

enum { MV_FORMAT_VERSION = 3 };

typedef struct mv_attribute {
    const char *name;
    enum { MV_INTEGER, MV_REAL, MV_TEXT } type;
    int64_t integer;
    double real;
    const char *text;
} mv_attribute;

/* One start or resume. */
typedef struct mv_provenance {
    int32_t first_generation, ranks, search_version;
    const char *started, *version, *commit, *compiler, *libraries, *hosts, *slurm_job, *command;
} mv_provenance;

/* Such as "1.10.8". */
const char *mv_store_library_version(void);

/* For a program that owns its process, before any run file is opened. HDF5's clean-up at exit
 * crashes on a file that a full disk kept from closing, and this leaves it out. */
void mv_store_skip_cleanup_at_exit(void);

/* ---- Reading ---- */

typedef struct mv_run_reader mv_run_reader;

/* What a file held when it was opened. The reader owns all of it. */
typedef struct mv_run_facts {
    const mv_encoding *encoding;
    int format, agent_version;
    mv_shape shape;
    int generations, generations_done;
    bool finished; /* all generations are done, and the champion is tested */
    bool has_population;
    int32_t level_counts[MV_LEVEL_PARTS]; /* all 0 if its levels are generated */
    int initial_count;
    mv_gene *initial_genomes;
    int start_count;
    mv_provenance *starts;
} mv_run_facts;

bool mv_has_hdf5_signature(const char *path);
/* Whether a path names a run file by its ending, or an HDF5 file by its content. */
bool mv_is_run_path(const char *path);
/* An AGENT such as "run.h5:3" is a member of a run's front or archive: one of its parents. Returns
 * that number, or -1 for any other AGENT, and fills in what is left of the name. */
int mv_run_member_of(const char *agent, char path[PATH_MAX]);

/* A cut-off, damaged, foreign or too-new file is MV_BAD_INPUT, each with its own message. */
mv_status mv_run_reader_open(const char *path, mv_run_reader **reader, mv_error *error);
/* Takes NULL too. */
void mv_run_reader_close(mv_run_reader *reader);

const mv_run_facts *mv_run_reader_facts(const mv_run_reader *reader);
/* False if there is none of that name. The reader owns the text. */
bool mv_run_reader_attribute(mv_run_reader *reader, const char *name, mv_attribute *attribute);
/* The plan's, for the caller to compare. */
mv_status mv_run_reader_options_checksum(mv_run_reader *reader, int64_t *checksum, mv_error *error);
/* One of the complete rows, into a generation of the file's shape. Quickest in order. */
mv_status mv_run_reader_generation(mv_run_reader *reader, int index, mv_generation *generation,
                                   mv_error *error);
/* One generation's parents, best first. The caller frees `*genes`, also after a failure. */
mv_status mv_run_reader_parents(mv_run_reader *reader, int generation, mv_gene **genes,
                                mv_error *error);
/* One of them; of the latest generation if that is -1. The caller frees `*genes`, as above. */
mv_status mv_run_reader_member(mv_run_reader *reader, int generation, int member, mv_gene **genes,
                               mv_error *error);
/* The champion so far. Call mv_champion_free(), also after a failure. */
mv_status mv_run_reader_champion(mv_run_reader *reader, mv_champion *champion, mv_error *error);

/* Opens the file, and holds every row against its checksum. */
mv_status mv_run_file_verify(const char *path, mv_error *error);

/* The levels that a run file holds, or a file of mv_levels_store(). */
mv_status mv_levels_load_stored(const char *path, const mv_level_list **list, mv_error *error);

/* ---- Writing ---- */

/* The file appears whole or not at all. */
mv_status mv_levels_store(const char *path, const mv_level_list *list, mv_error *error);

typedef struct mv_run_writer mv_run_writer;

typedef struct mv_run_plan {
    const mv_experiment *experiment;
    int generations;
    bool save_population;
    int attribute_count;
    const mv_attribute *attributes;
    int start_count;
    const mv_provenance *starts;
    int64_t options_checksum;
    const char *suite_options;    /* the names of those that an agent is scored by */
    const mv_run_reader *earlier; /* NULL, or the file that it replaces */
} mv_run_plan;

/* The file's size, nearly. */
double mv_run_plan_bytes(const mv_run_plan *plan);

/* Lays the file out beside `path`, which is left alone until mv_run_writer_publish(). The caller
 * holds the lock on `path`. */
mv_status mv_run_writer_create(const char *path, const mv_run_plan *plan, mv_run_writer **writer,
                               mv_error *error);
/* The rows that it can take. For more, lay the file out again. */
int mv_run_writer_room(const mv_run_writer *writer);
/* Reads the draft back first. */
mv_status mv_run_writer_publish(mv_run_writer *writer, mv_error *error);
/* The row is safe on disk within about a second, or at the next commit. */
mv_status mv_run_writer_append(mv_run_writer *writer, const mv_generation *generation,
                               mv_error *error);
mv_status mv_run_writer_commit(mv_run_writer *writer, mv_error *error);
/* Commits, stores the champion and marks the run finished. */
mv_status mv_run_writer_finish(mv_run_writer *writer, const mv_champion *champion, mv_error *error);
/* Drops rows that were not committed, and a file that was not published. Takes NULL too. */
void mv_run_writer_close(mv_run_writer *writer);

#endif

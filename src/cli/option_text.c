#include "cli/option_text.h"

#include "config/values.h"

int option_print_synopsis(mv_option_id id, FILE *file)
{
    const mv_option *o = &mv_options[id];
    int width = fprintf(file, "--%s", o->name);
    if (o->argument)
        width += fprintf(file, " %s", o->argument);
    for (int i = 0; !o->argument && mv_option_value_name(o, i); i++)
        width += fprintf(file, "%c%s", i ? '|' : ' ', mv_option_value_name(o, i));
    if (o->type == TYPE_GENOME)
        width += fprintf(file, "|FILE");
    return width;
}

bool option_has_default(mv_option_id id)
{
    const mv_option *o = &mv_options[id];
    return o->type != TYPE_FLAG && o->type != TYPE_TEXT && !(o->flags & NO_DEFAULT);
}

void option_print_default(mv_option_id id, const command *c, FILE *file)
{
    const mv_settings usual = mv_settings_default();
    const char *own = c ? mv_option_default_for(id, mv_command_bit(c->name)) : NULL;
    if (own)
        fputs(own, file);
    else
        mv_value_print(id, &usual, file);
}

#include "cli/describe.h"

#include "cli/values.h"

int describe_synopsis(option_id id, FILE *file)
{
    const option *o = &options[id];
    int width = fprintf(file, "--%s", o->name);
    if (o->argument)
        width += fprintf(file, " %s", o->argument);
    for (int i = 0; !o->argument && option_value_name(o, i); i++)
        width += fprintf(file, "%c%s", i ? '|' : ' ', option_value_name(o, i));
    return width;
}

bool describe_has_default(option_id id)
{
    const option *o = &options[id];
    return o->type != TYPE_FLAG && o->type != TYPE_TEXT && !(o->flags & NO_DEFAULT);
}

void describe_default(option_id id, const command *c, FILE *file)
{
    const settings usual = settings_default();
    if (c && c->defaults && c->defaults->of[id].text)
        fputs(c->defaults->of[id].text, file);
    else
        value_print(id, &usual, file);
}

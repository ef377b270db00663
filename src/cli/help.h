#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/command.h"

void help_print_overview(FILE *file);
void help_print_command(const command *c, FILE *file);

#endif

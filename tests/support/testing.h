/* What every test needs. Tests run from the top of the source tree. */
#ifndef TESTS_SUPPORT_TESTING_H
#define TESTS_SUPPORT_TESTING_H

#include "answers/mark/mark.h"
#include "drills/bank/bank.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

/* Runs `test` once for each row of a CSV file, with the row's cells as its state. The file's first
 * two lines are a remark and a header. Gives the number of failures. */
int testing_rows(const char *path, CMUnitTestFunction test);

/* A built-in drill, loaded once. */
KeySet *testing_drill(const char *name);
/* The key of one of its questions, as written. */
Key *testing_key(const char *drill, const char *id);
Status testing_status(Key *key, const char *answer);

/* The program under test. */
const char *testing_program(void);
/* A new, empty folder, and how to be rid of it; that also frees the path. */
char *testing_folder(void);
void testing_remove(char *folder);
/* Runs a shell command in `folder`, with floordrill on the PATH, its progress kept in that folder,
 * and $ROOT set to the source tree. Gives all that it wrote, then "[exit N]" if it failed. */
char *testing_shell(const char *folder, const char *command);

#endif

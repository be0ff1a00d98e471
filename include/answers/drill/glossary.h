/* Words and what they mean: the `terms` of some files. */
#ifndef ANSWERS_DRILL_GLOSSARY_H
#define ANSWERS_DRILL_GLOSSARY_H

#include "answers/base/text.h"
#include "answers/base/yaml.h"

enum { GLOSSARY_MOST_TERMS = 1000 };

typedef struct {
    const char *name;
    const char *is;          /* one line, which follows "name: " */
    const char *more;        /* or NULL */
    const YamlItem *example; /* or NULL */
} Meaning;

typedef struct Glossary Glossary;

Glossary *glossary_new(void);
void glossary_free(Glossary *glossary);
/* Adds a file's `terms`, which may be absent and must outlive the glossary. Where two terms
 * have the same spelling, it finds the later one. */
void glossary_load(Glossary *glossary, const YamlItem *terms, Faults *faults);

/* Its Meanings, in the order of their files. */
const GPtrArray *glossary_terms(const Glossary *glossary);

/* The term for a word in any letter case or number: "KV heads" and "kv_head" are the same, and
 * "7B" finds "B". NULL if there is none, or if `glossary` is NULL. */
const Meaning *glossary_find(const Glossary *glossary, const char *word);
const Meaning *glossary_find_exactly(const Glossary *glossary, const char *word);
void glossary_suggest(const Glossary *glossary, Suggestion *guess);

/* Appends the Meanings that `text` uses and `found` lacks, in the order in which they come. Where
 * both glossaries have a phrase, the first counts. Either may be NULL. */
void glossary_scan(const Glossary *first, const Glossary *second, const char *text,
                   GPtrArray *found);

/* The form in which words are compared. The caller frees it. */
char *glossary_fold(const char *word);

#endif

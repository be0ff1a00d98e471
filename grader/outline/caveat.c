#include "grader/outline/caveat.h"

#include <stddef.h>

const char *caveat_words(Caveat caveat) {
    static const char *const words[] = {
        [CAVEAT_NONE] = NULL,
        [CAVEAT_REMARK] = "the line after it may be its result, or a closing remark",
        [CAVEAT_GOES_ON] = "it is not sure where it ends",
        [CAVEAT_REPEATED] = "the paper answers this question in another place too",
        [CAVEAT_NO_OUTPUT] = "it ends in code that was saved without its output",
        [CAVEAT_PICTURE] = "some of it is in a picture or another file",
        [CAVEAT_MISQUOTED] = "it quotes the question with other figures",
        [CAVEAT_GUESSED] = "it is not sure that this text answers this question",
    };
    return words[caveat];
}

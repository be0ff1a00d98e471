/* How an item of a list keeps its number through pandoc, which would count it otherwise. */
#ifndef GRADER_DOCUMENT_ITEM_NUMBER_H
#define GRADER_DOCUMENT_ITEM_NUMBER_H

/* Starts the item's text, followed by the number. */
#define ITEM_NUMBER "\uFDD0"

#endif

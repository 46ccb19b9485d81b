/* miniconf: a small reader of INI-style settings, and Assay's example library.
 *
 *     # a comment
 *     [server]
 *     port = 8080
 *     banner = "Hello,\tworld\n"
 *
 * It has one planted defect, for a first run to find. Do not use it in a real program.
 */
#ifndef MINICONF_H
#define MINICONF_H

#include <stddef.h>

/** A parsed document. */
typedef struct miniconf miniconf;

/**
 * Parses a NUL-terminated string.
 * @return A document to be released with miniconf_free(), or NULL if the text is malformed.
 */
miniconf* miniconf_parse(const char* text);

/**
 * Parses `length` bytes of `bytes`, which need no terminator.
 * @return A document to be released with miniconf_free(), or NULL if the text is malformed.
 */
miniconf* miniconf_parse_buffer(const char* bytes, size_t length);

/** The number of settings in all sections. `conf` must not be NULL. */
size_t miniconf_count(const miniconf* conf);

/**
 * The name of a setting, as `section.key`.
 * @return A string that belongs to the document, or NULL if `index` is out of range.
 */
const char* miniconf_name_at(const miniconf* conf, size_t index);

/**
 * Looks a setting up by its name, `section.key`.
 * @return A string that belongs to the document, or NULL if there is no such setting.
 */
const char* miniconf_get(const miniconf* conf, const char* name);

/**
 * Reads a setting as a decimal number into `*number`.
 * @return 0 on success, and -1 if the setting is missing, is no number or does not fit.
 */
int miniconf_get_long(const miniconf* conf, const char* name, long* number);

/**
 * Writes the document as text, one `section.key = "value"` a line.
 * @return A new string to be released with miniconf_free_text(), or NULL if memory runs out.
 */
char* miniconf_print(const miniconf* conf);

/** Releases a string that miniconf_print() returned. NULL is allowed. */
void miniconf_free_text(char* text);

/** Releases a document and all the strings that belong to it. NULL is allowed. */
void miniconf_free(miniconf* conf);

#endif

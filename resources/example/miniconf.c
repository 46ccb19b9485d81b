#include "miniconf.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

struct setting {
    char* name;
    char* value;
};

struct miniconf {
    struct setting* settings;
    size_t count;
    size_t capacity;
};

/* A piece of the text that is being parsed. */
struct span {
    const char* start;
    const char* end;
};

/* The letter of each escape, and at the same index what it stands for. */
static const char escape_letters[] = "nrt\"\\";
static const char escape_meanings[] = "\n\r\t\"\\";

static size_t length_of(struct span text)
{
    return (size_t)(text.end - text.start);
}

static struct span trimmed(struct span text)
{
    while (text.start < text.end && isspace((unsigned char)text.start[0]))
        text.start++;
    while (text.start < text.end && isspace((unsigned char)text.end[-1]))
        text.end--;
    return text;
}

static int is_name(struct span text)
{
    for (const char* at = text.start; at < text.end; at++) {
        if (!isalnum((unsigned char)*at) && *at != '_' && *at != '-' && *at != '.')
            return 0;
    }
    return text.start < text.end;
}

/* Gives `section.key`, or `key` alone if there is no section. */
static char* joined(struct span section, struct span key)
{
    size_t prefix = length_of(section) > 0 ? length_of(section) + 1 : 0;
    char* name = calloc(prefix + length_of(key) + 1, 1);
    if (!name)
        return NULL;
    if (prefix > 0) {
        memcpy(name, section.start, prefix - 1);
        name[prefix - 1] = '.';
    }
    memcpy(name + prefix, key.start, length_of(key));
    return name;
}

/* Decodes what stands between a value's quotes. */
static char* unescaped(struct span text)
{
    size_t length = 0;
    for (const char* at = text.start; at < text.end; at++, length++) {
        if (*at == '"' || (*at == '\\' && ++at == text.end))
            return NULL;
    }

    char* value = malloc(length + 1);
    if (!value)
        return NULL;
    char* out = value;
    for (const char* at = text.start; at < text.end; at++) {
        if (*at != '\\') {
            *out++ = *at;
            continue;
        }
        const char* letter = strchr(escape_letters, *++at);
        if (letter) {
            *out++ = escape_meanings[letter - escape_letters];
            continue;
        }
#ifndef MINICONF_REPAIRED
        /* The planted defect: an unknown escape keeps its backslash, which was not counted. */
        *out++ = '\\';
#endif
        *out++ = *at;
    }
    *out = '\0';
    return value;
}

static char* read_value(struct span text)
{
    if (length_of(text) == 0 || text.start[0] != '"')
        return joined((struct span){text.start, text.start}, text);
    if (length_of(text) < 2 || text.end[-1] != '"')
        return NULL;
    return unescaped((struct span){text.start + 1, text.end - 1});
}

static int make_room(miniconf* conf)
{
    if (conf->count < conf->capacity)
        return 1;
    size_t capacity = conf->capacity > 0 ? conf->capacity * 2 : 8;
    struct setting* settings = realloc(conf->settings, capacity * sizeof *settings);
    if (!settings)
        return 0;
    conf->settings = settings;
    conf->capacity = capacity;
    return 1;
}

static int read_setting(miniconf* conf, struct span section, struct span line)
{
    const char* equals = memchr(line.start, '=', length_of(line));
    if (!equals)
        return 0;
    struct span key = trimmed((struct span){line.start, equals});
    if (!is_name(key) || !make_room(conf))
        return 0;

    struct setting* setting = &conf->settings[conf->count++];
    setting->name = joined(section, key);
    setting->value = read_value(trimmed((struct span){equals + 1, line.end}));
    return setting->name && setting->value;
}

static int read_line(miniconf* conf, struct span* section, struct span line)
{
    if (length_of(line) == 0 || line.start[0] == '#' || line.start[0] == ';')
        return 1;
    if (line.start[0] != '[')
        return read_setting(conf, *section, line);
    if (line.end[-1] != ']')
        return 0;
    *section = trimmed((struct span){line.start + 1, line.end - 1});
    return is_name(*section);
}

miniconf* miniconf_parse_buffer(const char* bytes, size_t length)
{
    miniconf* conf = calloc(1, sizeof *conf);
    if (!conf)
        return NULL;

    struct span section = {bytes, bytes};
    for (size_t at = 0; at < length;) {
        const char* newline = memchr(bytes + at, '\n', length - at);
        struct span line = {bytes + at, newline ? newline : bytes + length};
        if (!read_line(conf, &section, trimmed(line))) {
            miniconf_free(conf);
            return NULL;
        }
        at += length_of(line) + 1;
    }
    return conf;
}

miniconf* miniconf_parse(const char* text)
{
    return miniconf_parse_buffer(text, strlen(text));
}

size_t miniconf_count(const miniconf* conf)
{
    return conf->count;
}

const char* miniconf_name_at(const miniconf* conf, size_t index)
{
    return index < conf->count ? conf->settings[index].name : NULL;
}

const char* miniconf_get(const miniconf* conf, const char* name)
{
    /* From the end, so that a later setting overrides an earlier one. */
    for (size_t index = conf->count; index > 0; index--) {
        if (strcmp(conf->settings[index - 1].name, name) == 0)
            return conf->settings[index - 1].value;
    }
    return NULL;
}

int miniconf_get_long(const miniconf* conf, const char* name, long* number)
{
    const char* value = miniconf_get(conf, name);
    if (!value)
        return -1;
    char* end;
    errno = 0;
    *number = strtol(value, &end, 10);
    return end == value || *end != '\0' || errno != 0 ? -1 : 0;
}

static char* append(char* out, const char* text)
{
    while (*text)
        *out++ = *text++;
    return out;
}

static char* append_escaped(char* out, const char* value)
{
    for (; *value; value++) {
        const char* meaning = strchr(escape_meanings, *value);
        if (meaning)
            *out++ = '\\';
        *out++ = meaning ? escape_letters[meaning - escape_meanings] : *value;
    }
    return out;
}

char* miniconf_print(const miniconf* conf)
{
    size_t size = 1;
    for (size_t index = 0; index < conf->count; index++) {
        const struct setting* setting = &conf->settings[index];
        size += strlen(setting->name) + 2 * strlen(setting->value) + strlen(" = \"\"\n");
    }

    char* text = malloc(size);
    if (!text)
        return NULL;
    char* out = text;
    for (size_t index = 0; index < conf->count; index++) {
        out = append(out, conf->settings[index].name);
        out = append(out, " = \"");
        out = append_escaped(out, conf->settings[index].value);
        out = append(out, "\"\n");
    }
    *out = '\0';
    return text;
}

void miniconf_free_text(char* text)
{
    free(text);
}

void miniconf_free(miniconf* conf)
{
    if (!conf)
        return;
    for (size_t index = 0; index < conf->count; index++) {
        free(conf->settings[index].name);
        free(conf->settings[index].value);
    }
    free(conf->settings);
    free(conf);
}

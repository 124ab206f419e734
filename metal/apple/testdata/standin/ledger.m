// What the test sets and reads.
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>

#include "standin.h"

typedef struct { char text[1 << 16]; } Log;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static Log faults, traces;
static struct { char name[32]; long value; } settings[16];

static void append(Log *log, const char *format, va_list arguments) {
    char line[512];
    vsnprintf(line, sizeof line, format, arguments);
    pthread_mutex_lock(&mutex);
    size_t used = strlen(log->text);
    snprintf(log->text + used, sizeof log->text - used, "%s\n", line);
    pthread_mutex_unlock(&mutex);
}

void fault(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(&faults, format, arguments);
    va_end(arguments);
}

void trace(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(&traces, format, arguments);
    va_end(arguments);
}

static int settingIndex(const char *name) {
    int index = 0;
    while (settings[index].name[0] && strcmp(settings[index].name, name) != 0) index++;
    return index;
}

long setting(const char *name) {
    pthread_mutex_lock(&mutex);
    long value = settings[settingIndex(name)].value;
    pthread_mutex_unlock(&mutex);
    return value;
}

void requireSystem(long major, SEL selector) {
    if (setting("system") < major) fault("%s needs macOS %ld", sel_getName(selector), major);
}

void standin_set(const char *name, long value) {
    pthread_mutex_lock(&mutex);
    int index = settingIndex(name);
    strcpy(settings[index].name, name);
    settings[index].value = value;
    pthread_mutex_unlock(&mutex);
}

void standin_reset(void) {
    faults.text[0] = traces.text[0] = 0;
    memset(settings, 0, sizeof settings);
    nameCounters();
}

const char *standin_faults(void) { return faults.text; }
const char *standin_trace(void) { return traces.text; }

#include "backends/openai/libcurl.h"

#include "model/message/error.h"
#include "model/message/texts/language_model.def"

#include <dlfcn.h>

namespace assay {

void* Libcurl::addressOf(const char* name)
{
    void* library = dlopen("libcurl.so.4", RTLD_NOW); // and is never closed
    void* address = library != nullptr ? dlsym(library, name) : nullptr;
    if (address == nullptr)
        throw Error(ErrorKind::CannotRun, text::modelNoLibcurl());
    return address;
}

const Libcurl& Libcurl::loaded()
{
    static const Libcurl functions;
    return functions;
}

} // namespace assay

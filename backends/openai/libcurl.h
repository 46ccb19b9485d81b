// libcurl, loaded when it is first needed. Linking it, with the two dozen libraries that it brings,
// would double the time that every run of Assay and of its helpers takes to start.
#pragma once

#include <curl/curl.h>

namespace assay {

class Libcurl {
    template <class Pointer>
    static Pointer find(const char* name)
    {
        return reinterpret_cast<Pointer>(addressOf(name));
    }

    static void* addressOf(const char* name);

public:
    // Throws Error(CannotRun), naming the package, if it is not installed.
    static const Libcurl& loaded();

#define ASSAY_CURL_FUNCTION(member, function)                                                      \
    decltype(&(function)) const member = find<decltype(&(function))>(#function)

    ASSAY_CURL_FUNCTION(newUrl, curl_url);
    ASSAY_CURL_FUNCTION(setUrlPart, curl_url_set);
    ASSAY_CURL_FUNCTION(getUrlPart, curl_url_get);
    ASSAY_CURL_FUNCTION(freeUrl, curl_url_cleanup);
    ASSAY_CURL_FUNCTION(freeText, curl_free);
    ASSAY_CURL_FUNCTION(appendToList, curl_slist_append);
    ASSAY_CURL_FUNCTION(freeList, curl_slist_free_all);
    ASSAY_CURL_FUNCTION(newTransfer, curl_easy_init);
    ASSAY_CURL_FUNCTION(setOption, curl_easy_setopt);
    ASSAY_CURL_FUNCTION(perform, curl_easy_perform);
    ASSAY_CURL_FUNCTION(getInfo, curl_easy_getinfo);
    ASSAY_CURL_FUNCTION(freeTransfer, curl_easy_cleanup);
    ASSAY_CURL_FUNCTION(wordsFor, curl_easy_strerror);

#undef ASSAY_CURL_FUNCTION
};

} // namespace assay

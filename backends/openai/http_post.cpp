#include "backends/openai/http_post.h"

#include "backends/openai/libcurl.h"
#include "model/message/texts/language_model.def"
#include "model/text/characters.h"

#include <memory>

namespace assay {
namespace {

constexpr std::size_t longestAnswer = 4 * mebibyte;
constexpr long connectSeconds = 10;

template <class Handle>
using CurlOwned = std::unique_ptr<Handle, void (*)(Handle*)>;

std::optional<std::string> partOfUrl(CURLU* url, CURLUPart part)
{
    char* written = nullptr;
    if (Libcurl::loaded().getUrlPart(url, part, &written, 0) != CURLUE_OK)
        return std::nullopt;
    const CurlOwned<void> owned(written, Libcurl::loaded().freeText);
    return written;
}

bool isLoopbackHost(const std::string& host)
{
    return lowered(host) == "localhost" || host == "[::1]" ||
           (host.starts_with("127.") && host.find_first_not_of("0123456789.") == host.npos);
}

std::size_t appendToBody(char* bytes, std::size_t /*one*/, std::size_t count, void* body)
{
    auto& text = *static_cast<std::string*>(body);
    return text.append(bytes, count).size() > longestAnswer ? 0 : count;
}

int abortIfStopped(void* stop, curl_off_t /*toGet*/, curl_off_t /*got*/, curl_off_t /*toSend*/,
                   curl_off_t /*sent*/)
{
    return static_cast<const std::stop_token*>(stop)->stop_requested() ? 1 : 0;
}

HttpEnd endOfTransfer(CURLcode code, bool connected)
{
    if (code == CURLE_OK)
        return HttpEnd::Answered;
    if (!connected)
        return HttpEnd::Unreachable;
    return code == CURLE_OPERATION_TIMEDOUT ? HttpEnd::TimedOut : HttpEnd::Broken;
}

} // namespace

ModelEndpoint parseEndpoint(const std::string& url)
{
    const Libcurl& curl = Libcurl::loaded();
    const CurlOwned<CURLU> parsed(curl.newUrl(), curl.freeUrl);
    const bool isUrl = curl.setUrlPart(parsed.get(), CURLUPART_URL, url.c_str(), 0) == CURLUE_OK;
    const std::string scheme = partOfUrl(parsed.get(), CURLUPART_SCHEME).value_or("");
    if (!isUrl || (scheme != "http" && scheme != "https"))
        throw Error(ErrorKind::BadInput, text::modelBadUrl());
    for (const CURLUPart part : {CURLUPART_USER, CURLUPART_QUERY, CURLUPART_FRAGMENT}) {
        if (partOfUrl(parsed.get(), part))
            throw Error(ErrorKind::BadInput, text::modelSecretInUrl());
    }
    return {url, isLoopbackHost(partOfUrl(parsed.get(), CURLUPART_HOST).value_or("")),
            scheme == "https"};
}

HttpAnswer postJson(const ModelEndpoint& endpoint, const std::string& bearer,
                    const std::string& json, Seconds timeout, const std::stop_token& stop)
{
    const Libcurl& curl = Libcurl::loaded();
    const CurlOwned<curl_slist> headers(
        curl.appendToList(nullptr, "Content-Type: application/json"), curl.freeList);
    curl.appendToList(headers.get(), "Expect:");
    if (!bearer.empty())
        curl.appendToList(headers.get(), ("Authorization: Bearer " + bearer).c_str());

    HttpAnswer answer;
    const CurlOwned<CURL> owned(curl.newTransfer(), curl.freeTransfer);
    CURL* transfer = owned.get();
    curl.setOption(transfer, CURLOPT_URL, endpoint.url.c_str());
    if (endpoint.isLoopback)
        curl.setOption(transfer, CURLOPT_PROXY, ""); // the user was told that it stays here
    curl.setOption(transfer, CURLOPT_HTTPHEADER, headers.get());
    curl.setOption(transfer, CURLOPT_POSTFIELDS, json.c_str());
    curl.setOption(transfer, CURLOPT_NOSIGNAL, 1L);
    curl.setOption(transfer, CURLOPT_CONNECTTIMEOUT, connectSeconds);
    curl.setOption(transfer, CURLOPT_TIMEOUT_MS, static_cast<long>(timeout.count() * 1000) + 1);
    curl.setOption(transfer, CURLOPT_WRITEFUNCTION, appendToBody);
    curl.setOption(transfer, CURLOPT_WRITEDATA, &answer.body);
    curl.setOption(transfer, CURLOPT_NOPROGRESS, 0L);
    curl.setOption(transfer, CURLOPT_XFERINFOFUNCTION, abortIfStopped);
    curl.setOption(transfer, CURLOPT_XFERINFODATA, &stop);
    const CURLcode code = curl.perform(transfer);
    if (stop.stop_requested())
        throw Cancelled();

    long sent = 0;
    curl.getInfo(transfer, CURLINFO_REQUEST_SIZE, &sent);
    curl.getInfo(transfer, CURLINFO_RESPONSE_CODE, &answer.status);
    answer.end = endOfTransfer(code, sent > 0);
    if (code != CURLE_OK)
        answer.body = curl.wordsFor(code);
    curl_off_t wait = 0;
    if (curl.getInfo(transfer, CURLINFO_RETRY_AFTER, &wait) == CURLE_OK && wait > 0)
        answer.retryAfter = Seconds(wait);
    return answer;
}

} // namespace assay

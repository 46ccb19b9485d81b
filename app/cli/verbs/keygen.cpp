#include "app/cli/verbs/verb.h"
#include "engine/verify/signing.h"
#include "model/message/texts/verify.def"

namespace assay::cli {

Answer runKeygen(const Invocation& invocation, const Backends& /*backends*/, const Job& /*job*/)
{
    Path file;
    invocation.parse({{{"FILE", text::helpKeygenFile(), into(file)}}});
    if (file.empty())
        throw invocation.missing("FILE");
    const KeyFiles keys = generateKeys(file);

    Page page;
    page.table({{}, {}}, {{text::keygenPrivate(), Span(keys.privateKey.string())},
                          {text::keygenPublic(), Span(keys.publicKey.string())}});
    const Json json{{"private_key", pathJson(keys.privateKey)},
                    {"public_key", pathJson(keys.publicKey)},
                    {"key_id", keys.keyId}};
    return {Exit::Yes, json, page};
}

} // namespace assay::cli

#include "model/format/json/versioned.h"

#include "model/message/texts/formats.def"

namespace assay {

void mapFileKind(Fields& fields, const FileKind& kind)
{
    if (!fields.source()) {
        fields.derived("format", kind.format);
        fields.derived("version", kind.version);
        return;
    }
    const auto format = fields.take("format");
    if (!format)
        fields.source()->fail(text::formatUnnamed(kind.format, kind.version));
    if (format->text() != kind.format)
        format->fail(text::formatOtherKind(format->text(), kind.format));

    const JsonNode version = fields.takeRequired("version");
    const std::int64_t number = version.integer(1, std::numeric_limits<int>::max());
    if (number > kind.version)
        version.fail(text::formatNewer(number, kind.version));
    fields.take("$schema"); // a text editor's pointer to the JSON Schema
}

} // namespace assay

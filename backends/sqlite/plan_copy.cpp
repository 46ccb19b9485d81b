#include "backends/sqlite/plan_copy.h"

#include "engine/project/file_name.h"
#include "model/file/digest.h"

namespace assay::sqlite {
namespace {

void keepAside(const Path& file, std::string_view bytes)
{
    constexpr std::size_t digestDigits = 8;
    const std::string ending = ".edited-" + sha256(bytes).substr(0, digestDigits) + ".json";
    writeFile(file.parent_path() / (file.stem().stem().string() + ending), bytes);
}

} // namespace

Path PlanCopy::pathFor(const Path& project, std::string_view target, std::string_view plan)
{
    return project / "plans" / safeFileName(target) / (safeFileName(plan) + ".plan.json");
}

bool PlanCopy::exists() const
{
    std::error_code ignored;
    return std::filesystem::exists(file, ignored);
}

std::optional<std::string> PlanCopy::handEdit() const
{
    if (!exists())
        return std::nullopt;
    std::string bytes = readBytes(file);
    return sha256(bytes) == writtenSha256 ? std::nullopt : std::optional(std::move(bytes));
}

void PlanCopy::write(std::string_view json)
{
    if (const auto edit = handEdit(); edit && *edit != json)
        keepAside(file, *edit);
    writeFile(file, json);
    writtenSha256 = sha256(json);
}

void PlanCopy::remove() const
{
    if (const auto edit = handEdit())
        keepAside(file, *edit);
    std::error_code ignored; // a copy that stays behind does no harm
    std::filesystem::remove(file, ignored);
}

} // namespace assay::sqlite

#include "model/format/plan_file.h"

#include "model/file/digest.h"
#include "model/format/forge/forge_plan.h"
#include "model/format/java_plan.h"
#include "model/format/json/versioned.h"
#include "model/format/plan_form.h"
#include "model/message/texts/formats.def"

namespace assay {

constexpr FileKind planKind{"assay-plan", 1};

Plan parsePlan(std::string_view json, const std::string& origin)
{
    if (json.size() > maxPlanBytes)
        throw FormatError(text::formatPlanTooLarge(origin, json.size(), maxPlanBytes), 1);
    const JsonDocument document(json, origin);
    Plan plan = isForgePlan(document.root()) ? importForgePlan(document.root())
                                             : readVersioned<Plan>(planKind, document);
    if (plan.target.language == Language::Jvm)
        completeJavaPlan(plan);
    return plan;
}

Plan readPlanFile(const Path& file)
{
    return parsePlan(readText(file, maxPlanBytes), file.string());
}

std::string planToJson(const Plan& plan)
{
    return writeVersioned(planKind, plan);
}

std::string planDigest(const Plan& plan)
{
    return sha256(planToJson(plan));
}

} // namespace assay

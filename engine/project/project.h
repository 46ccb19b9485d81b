// A project folder: targets, their plans, and the certificates of those plans. Each write is whole
// or absent after a kill. It may be used from several threads, and by several programs, at once.
// Its calls wait for the disk, so the UI thread never makes them.
#pragma once

#include "engine/rank/standing.h"
#include "model/api/api.h"
#include "model/file/files.h"

#include <span>

namespace assay {

using TargetId = std::int64_t;
using PlanId = std::int64_t;

struct StoredTarget {
    TargetId id = 0;
    TargetRequest request;
    Target target;
};

struct StoredPlan {
    PlanId id = 0;
    TargetId target = 0;
    Plan plan;
    Path file; // the same plan as a file, for the command line
};

struct StoredCertificate {
    Certificate certificate;
    Path file;
};

struct GatedPlan {
    Plan plan;
    GateResults staticResults;
};

class Project {
public:
    virtual ~Project() = default;

    virtual Path folder() const = 0; // absolute

    // Changes whenever another connection has written to the project.
    virtual std::int64_t revision() = 0;

    // Targets are known by name: saving one again replaces its flags and keeps its plans.
    virtual TargetId saveTarget(const TargetRequest& request, const Target& target) = 0;
    virtual std::vector<StoredTarget> targets() = 0;
    virtual void saveApi(TargetId target, const Api& api) = 0;
    virtual std::optional<Api> api(TargetId target) = 0;

    // A plan that the target already has, with the same content, keeps its row. A namesake that is
    // as it was added is replaced; one that the user has edited is kept, and the new plan gets a
    // numbered name. Returns the rows in the order given.
    virtual std::vector<StoredPlan> addPlans(TargetId target, std::span<const GatedPlan> plans) = 0;

    // An edit by the user. Throws Error if another plan of the target has the new name.
    virtual StoredPlan updatePlan(PlanId id, const GatedPlan& plan) = 0;
    virtual void removePlan(PlanId id) = 0;
    virtual std::optional<StoredPlan> plan(PlanId id) = 0;

    // Read from columns, with no plan parsed.
    virtual std::vector<Standing> standings(TargetId target) = 0;
    virtual std::optional<Standing> standing(PlanId id) = 0;

    // Every certificate is kept. A plan's own is the latest for its present content, and failing
    // that the latest of all, which is stale.
    virtual Path saveCertificate(PlanId id, const Certificate& certificate) = 0;
    virtual std::optional<StoredCertificate> certificate(PlanId id) = 0;
    virtual void setShipped(PlanId id, bool shipped) = 0;

    // Stores bytes under their digest. The path is relative to folder(), so that it survives a
    // move.
    virtual Path keepFile(std::string_view bytes) = 0;

    // Builds and scratch folders. Deleting it loses nothing.
    Path cacheFolder() const { return folder() / "cache"; }
};

} // namespace assay

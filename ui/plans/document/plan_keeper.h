// Keeps the document and the project in step. It loads the plan that is asked for, stores every
// edit at once, and takes in what others write. An edit that cannot be stored is held until it can.
#pragma once

#include "engine/project/project.h"

#include <QObject>

#include <set>

namespace assay::ui {

class PlanDocument;
class Session;

class PlanKeeper : public QObject {
    Q_OBJECT

public:
    PlanKeeper(Session& session, PlanDocument& document, QObject* parent = nullptr);

    void open(PlanId id, std::function<void()> then = [] {});
    bool isOpening() const { return m_wanted.has_value(); }
    void add(std::function<Plan(const std::vector<std::string>& takenNames)> make); // and opens it
    void remove(const std::vector<PlanId>& plans);

    // The plans as the user last left them, stored or not.
    void read(const std::vector<PlanId>& plans, std::function<void(std::vector<Plan>)> then);

    // Calls `then` once every edit to `plans` is stored, and never if one cannot be.
    void whenSaved(const std::vector<PlanId>& plans, std::function<void()> then);
    void saveAll();

Q_SIGNALS:
    void saveFailed(const QString& why);
    void allSaved();

private:
    void takeEdit();
    void save(PlanId id);
    void saveWaiting();
    void settle(PlanId id, const Plan& written, const std::optional<QString>& failure);
    void followProject(const std::vector<PlanId>& changed);
    void publish();

    Session& m_session;
    PlanDocument& m_document;
    std::map<PlanId, Plan> m_unsaved;
    std::set<PlanId> m_waiting; // for the write under way to end
    int m_savesUnderWay = 0;
    std::optional<PlanId> m_wanted; // the plan that is being read, to be opened
};

} // namespace assay::ui

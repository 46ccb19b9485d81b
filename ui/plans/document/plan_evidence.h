// The open plan's certificate, and whether it still describes the plan as it stands on screen.
#pragma once

#include "model/certificate/certificate.h"
#include "model/file/files.h"
#include "ui/plans/document/latest_answer.h"

#include <QObject>

namespace assay::ui {

class PlanDocument;
class Session;

class PlanEvidence : public QObject {
    Q_OBJECT

public:
    PlanEvidence(Session& session, PlanDocument& document, QObject* parent = nullptr);

    const std::optional<Certificate>& certificate() const { return m_found.certificate; }
    const std::optional<Message>& staleBecause() const { return m_found.staleBecause; }
    std::optional<Path> faultInput() const; // of the first fault whose input was kept
    bool isFresh() const { return certificate() && !staleBecause(); }

Q_SIGNALS:
    void changed();

private:
    struct Found {
        std::optional<Certificate> certificate;
        std::optional<Message> staleBecause;

        bool operator==(const Found&) const = default;
    };

    void reload();
    void take(Found found);

    Session& m_session;
    PlanDocument& m_document;
    Found m_found;
    LatestAnswer m_loading;
};

} // namespace assay::ui

// A list at the side of a view. Each entry has an icon, a title and a quieter line.
#pragma once

#include <QListWidget>

#include <cstdint>
#include <vector>

namespace assay::ui {

class TwoLineList : public QListWidget {
    Q_OBJECT

public:
    struct Entry {
        std::int64_t id = 0;
        QIcon icon;
        QString title;
        QString detail;
        QString tooltip; // plain text
    };

    explicit TwoLineList(const QString& accessibleName);

    void present(const std::vector<Entry>& entries, std::int64_t current);

Q_SIGNALS:
    void chosen(std::int64_t id); // by the user
};

} // namespace assay::ui

#include "ui/platforms/platform_list.h"

#include "engine/cluster/cluster.h"
#include "engine/devices/devices.h"
#include "ui/devices/device_words.h"
#include "ui/theme/wording.h"
#include "ui/widgets/controls.h"

#include <QHeaderView>

#include <algorithm>

namespace assay::ui {

PlatformList::PlatformList(DeviceBook& book, std::vector<std::string> ticked)
    : m_book(book), m_ticked(std::move(ticked))
{
    constexpr int rowsShown = 6;
    styleAsTable(this, tr("Further platforms"));
    setProperty("card", true);
    setColumnCount(2);
    setHeaderHidden(true);
    setSelectionMode(NoSelection);
    setFixedHeight(rowsShown * (fontMetrics().height() + spacing::normal) + spacing::tight);
    connect(&book, &DeviceBook::changed, this, &PlatformList::list);
    connect(&book, &DeviceBook::platformsChanged, this, &PlatformList::list);
    connect(this, &QTreeWidget::itemChanged, this, &PlatformList::follow);
    onThemeChange(this, [this] { list(); });
    book.readPlatforms();
    book.look();
}

void PlatformList::list()
{
    const QSignalBlocker notTheUser(this);
    clear();
    for (const DeviceEntry& device : m_book.devices()) {
        const DeviceStatus& status = device.status;
        if (isThisMachine(status.name) || namesCluster(status.name) || status.platform.empty())
            continue;
        const bool isReady = status.state == DeviceState::Ready;
        offer(PlatformChoice{status.platform, status.name}.spelling(),
              isReady ? toQString(status.system) : lookOf(device).label, isReady);
    }
    for (const Readiness readiness : {Readiness::Ready, Readiness::LacksTools}) {
        for (const MatrixRow& row : m_book.platforms()) {
            // Nothing is built for the JVM: a Java plan runs there anyway.
            if (row.readiness == readiness && row.platform.family != PlatformFamily::Jvm)
                offer(row.platform.id, translated(row.here), readiness == Readiness::Ready);
        }
    }
    for (const std::string& choice : m_ticked) {
        if (findItems(toQString(choice), Qt::MatchExactly).isEmpty())
            offer(choice, {}, false);
    }
    resizeColumnToContents(0);
    setColumnWidth(0, columnWidth(0) + spacing::wide);
}

void PlatformList::offer(const std::string& choice, const QString& note, bool canRun)
{
    const bool isTicked = std::ranges::count(m_ticked, choice) > 0;
    auto* item = new QTreeWidgetItem(this, {toQString(choice), note});
    item->setCheckState(0, isTicked ? Qt::Checked : Qt::Unchecked);
    item->setForeground(1, colour(Colour::Muted));
    item->setToolTip(1, plainTooltip(note));
    item->setDisabled(!canRun && !isTicked);
}

void PlatformList::follow(const QTreeWidgetItem* item)
{
    const std::string choice = item->text(0).toStdString();
    std::erase(m_ticked, choice);
    if (item->checkState(0) == Qt::Checked)
        m_ticked.push_back(choice);
}

} // namespace assay::ui

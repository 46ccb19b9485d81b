#include "ui/theme/icons.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace assay::ui {
namespace {

QPixmap rendered(const QString& name, const QColor& ink, const QSize& size)
{
    QPixmap pixmap(size);
    pixmap.fill(Qt::transparent);
    QFile file(":/icons/" + name + ".svg");
    if (file.open(QIODevice::ReadOnly)) {
        QPainter painter(&pixmap);
        QSvgRenderer(file.readAll().replace("currentColor", ink.name().toLatin1()))
            .render(&painter);
    }
    return pixmap;
}

class TintedIconEngine : public QIconEngine {
public:
    TintedIconEngine(QString name, Colour tint) : m_name(std::move(name)), m_tint(tint) {}

    QIconEngine* clone() const override { return new TintedIconEngine(m_name, m_tint); }

    QSize actualSize(const QSize& size, QIcon::Mode, QIcon::State) override
    {
        const int side = std::min(size.width(), size.height());
        return {side, side};
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override
    {
        const QSize square = actualSize(size, mode, state);
        if (square.isEmpty())
            return {};
        const QColor ink = colour(mode == QIcon::Disabled ? Colour::Disabled : m_tint);
        const QString key = m_name + ink.name() + '@' + QString::number(square.width());
        QPixmap pixmap;
        if (!QPixmapCache::find(key, &pixmap)) {
            pixmap = rendered(m_name, ink, square);
            QPixmapCache::insert(key, pixmap);
        }
        return pixmap;
    }

    void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override
    {
        // A zoomed canvas needs more pixels, as a dense screen does.
        const double zoom = std::clamp(std::abs(painter->worldTransform().m11()), 1.0, 8.0);
        const double scale = painter->device()->devicePixelRatio() * zoom;
        painter->drawPixmap(area, pixmap(area.size() * scale, mode, state));
    }

private:
    QString m_name;
    Colour m_tint;
};

} // namespace

QIcon themedIcon(const QString& name, Colour tint)
{
    return QIcon(new TintedIconEngine(name, tint));
}

} // namespace assay::ui

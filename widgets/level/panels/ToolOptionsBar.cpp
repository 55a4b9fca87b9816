#include "widgets/level/panels/ToolOptionsBar.h"

#include "brain/Declarations.h"
#include "project/Sections.h"
#include "widgets/common/QtText.h"
#include "widgets/inspector/ValueEditor.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>

namespace sandtable {
namespace {

constexpr std::array snapSteps{1.0, 0.5, 0.25, 0.0};

FieldDescriptor metresField(const QString& label, const QString& help, double least) {
    return {.label = label.toStdString(),
            .help = help.toStdString(),
            .unit = "m",
            .min = least,
            .max = CellContent::highest};
}

} // namespace

ToolOptionsBar::ToolOptionsBar(LevelView& view, LevelTools& tools)
    : m_context(view.toolContext()), m_choices(view.choices()), m_tools(tools),
      m_row(new QHBoxLayout(this)), m_summary(plainLabel({}, "muted")),
      m_meetsFloor(new QCheckBox(tr("To next floor"))), m_outline(new QCheckBox(tr("Outline"))),
      m_mirror(new QComboBox), m_snap(new QComboBox) {
    setObjectName("paneHeader");
    setAttribute(Qt::WA_StyledBackground);
    setFixedHeight(32);
    setMinimumWidth(1);
    m_row->setSizeConstraint(QLayout::SetNoConstraint);
    m_row->setContentsMargins(10, 0, 6, 1);
    m_row->setSpacing(5);
    m_summary->setAccessibleName(tr("Tool summary"));
    m_summary->setMinimumWidth(1);
    m_row->addWidget(m_summary, 1);

    m_meetsFloor->setAccessibleName(tr("To next floor"));
    m_meetsFloor->setToolTip(
        tr("End at the floor or the storey that it leads to, rather than rise by a set height."));
    m_row->addWidget(m_meetsFloor);
    addOption(m_amount, [this](const Value& value) {
        if (m_tools.uses().rise) {
            m_choices.rise = std::get<double>(value);
        } else if (m_choices.layer.kind == Layer::Kind::Data) {
            m_choices.values[m_choices.layer.id] = value;
        } else {
            m_choices.metres[m_choices.terrainInk] = std::get<double>(value);
        }
    });
    m_outline->setAccessibleName(tr("Outline"));
    m_outline->setToolTip(tr("Paint only the rim, as thick as the size says."));
    m_row->addWidget(m_outline);
    addOption(m_size,
              [this](const Value& value) { m_choices.size = std::get<std::int32_t>(value); });
    addBox(
        *m_mirror, tr("Mirror"), tr("Repeat what is painted about the middle of the level."),
        {tr("No mirror"), tr("Left, right"), tr("Top, bottom"), tr("Four ways"), tr("Half turn")});
    addBox(*m_snap, tr("Snap"), tr("What positions snap to. Holding Ctrl turns that off, or on."),
           {tr("Snap to cells"), tr("Snap to halves"), tr("Snap to quarters"), tr("No snapping")});

    const auto store = [this, &view] {
        m_choices.slopesMeetFloors = m_meetsFloor->isChecked();
        m_choices.isOutline = m_outline->isChecked();
        m_choices.mirror = static_cast<Mirror>(m_mirror->currentIndex());
        m_choices.snap = snapSteps.at(m_snap->currentIndex());
        Q_EMIT m_choices.changed();
        view.setFocus();
    };
    connect(m_meetsFloor, &QCheckBox::clicked, this, store);
    connect(m_outline, &QCheckBox::clicked, this, store);
    connect(m_mirror, &QComboBox::activated, this, store);
    connect(m_snap, &QComboBox::activated, this, store);
    connect(&tools, &LevelTools::changed, this, &ToolOptionsBar::refresh);
    connect(&m_context.session, &Session::projectChanged, this, &ToolOptionsBar::refresh);
    refresh();
}

void ToolOptionsBar::addOption(Option& option, std::function<void(const Value&)> store) {
    option = {.label = plainLabel({}, "muted"), .store = std::move(store)};
    m_row->addWidget(option.label);
}

void ToolOptionsBar::addBox(QComboBox& box, const QString& name, const QString& help,
                            const QStringList& items) {
    box.setAccessibleName(name);
    box.setToolTip(help);
    box.addItems(items);
    m_row->addWidget(&box);
}

void ToolOptionsBar::offer(Option& option, const std::optional<FieldDescriptor>& field,
                           const Value& value) {
    if (option.editor != nullptr && field != option.field) {
        option.editor->disconnect(this);
        option.editor->hide();
        std::exchange(option.editor, nullptr)->deleteLater();
    }
    option.label->setVisible(field.has_value());
    if (!field) {
        return;
    }
    if (option.editor == nullptr) {
        std::vector<ValueOption> options;
        options.reserve(field->choices.size());
        for (const std::string& choice : field->choices) {
            options.push_back({toQt(choice), choice});
        }
        option.field = *field;
        option.editor =
            options.empty() ? makeLiteralEditor(*field) : makeOptionEditor(*field, options);
        option.editor->setFixedWidth(options.empty() ? 54 : 100);
        option.editor->setToolTip(plainTip(toQt(field->help)));
        option.label->setText(toQt(field->label));
        m_row->insertWidget(m_row->indexOf(option.label) + 1, option.editor);
        connect(option.editor, &ValueEditor::edited, this, [this, &option](const Value& edited) {
            option.store(edited);
            Q_EMIT m_choices.changed();
        });
    }
    option.editor->display(value);
}

void ToolOptionsBar::offerAmount() {
    const Project& project = m_context.session.project();
    const bool inks = m_tools.uses().paint && m_choices.stampInUse() == nullptr;
    const std::optional<ValueType> type = typeOfDataLayer(project, m_choices.layer.id);
    const std::map<Ink::Kind, FieldDescriptor> heights{
        {Ink::Kind::Raise, metresField(tr("By"), tr("How far each stroke moves the floor."), 0)},
        {Ink::Kind::Floor,
         metresField(tr("At"), tr("The floor's height above its storey."), -CellContent::highest)},
        {Ink::Kind::Wall,
         metresField(tr("To"), tr("The walls' height. With 0, their material's."), 0)}};
    if (m_tools.uses().rise && !m_choices.slopesMeetFloors) {
        offer(m_amount, metresField(tr("Rise"), tr("How far up it goes."), -CellContent::highest),
              m_choices.rise);
    } else if (inks && type) {
        const Fields layer = withDefaults(
            dataLayerDescriptor(), project.settings->dataLayers.at(m_choices.layer.id).properties);
        const auto [least, most] =
            std::minmax({layer.get<double>("least"), layer.get<double>("most")});
        offer(m_amount,
              FieldDescriptor{
                  .label = tr("Value").toStdString(),
                  .help = tr("What to paint. The eraser leaves a cell unpainted.").toStdString(),
                  .min = least,
                  .max = most}
                  .holding(*type),
              m_choices.valueFor(project));
    } else if (inks && m_choices.layer == Layer() && heights.contains(m_choices.terrainInk)) {
        offer(m_amount, heights.at(m_choices.terrainInk),
              m_choices.metres.at(m_choices.terrainInk));
    } else {
        offer(m_amount, std::nullopt, {});
    }
}

QString ToolOptionsBar::describePaint() const {
    const ToolUses& uses = m_tools.uses();
    const auto named = [&](ObjectKind kind, const Id& id) {
        return toQt(
            findName(m_context.session.project(), {kind, id, m_context.session.shownLevel()})
                .value_or(""));
    };
    const Layer& layer = m_choices.layer;
    if (const Stamp* stamp = uses.paint ? m_choices.stampInUse() : nullptr) {
        return tr("%1 × %2 stamp").arg(stamp->size().column).arg(stamp->size().row);
    }
    if (uses.layer && layer.kind != Layer::Kind::Terrain) {
        return named(layer.kind == Layer::Kind::Art ? ObjectKind::ArtLayer : ObjectKind::DataLayer,
                     layer.id);
    }
    if (uses.material || (uses.paint && m_choices.terrainInk == Ink::Kind::Material)) {
        return named(ObjectKind::Material, m_choices.material);
    }
    if (uses.paint) {
        const std::map<Ink::Kind, QString> names{
            {Ink::Kind::Raise, m_choices.lowers ? tr("Lower") : tr("Raise")},
            {Ink::Kind::Floor, tr("Flatten")},
            {Ink::Kind::Wall, tr("Wall top")}};
        return names.at(m_choices.terrainInk);
    }
    if (uses.placed == ObjectKind::Actor) {
        return named(ObjectKind::Archetype, m_choices.source);
    }
    return uses.layer ? tr("Terrain") : QString();
}

void ToolOptionsBar::refresh() {
    const ToolUses& uses = m_tools.uses();
    setVisible(!m_tools.pathTester().isActive());
    const QString tool = m_tools.title();
    const QString paint = describePaint();
    m_summary->setText(paint.isEmpty() ? tool : tr("%1: %2").arg(tool, paint));
    offerAmount();
    const FieldDescriptor size{.label = tr("Size").toStdString(),
                               .help = tr("How many cells wide to paint.").toStdString(),
                               .type = FieldType::Int,
                               .min = 1,
                               .max = ToolChoices::largestBrush};
    const Stamp* stamp = uses.paint ? m_choices.stampInUse() : nullptr;
    const bool isSized = uses.outline
                             ? m_choices.isOutline
                             : uses.size && (stamp == nullptr || stamp->size() == Cell{1, 1});
    offer(m_size, isSized ? std::optional(size) : std::nullopt, m_choices.size);
    m_meetsFloor->setVisible(uses.rise);
    m_meetsFloor->setChecked(m_choices.slopesMeetFloors);
    m_outline->setVisible(uses.outline);
    m_outline->setChecked(m_choices.isOutline);
    m_mirror->setVisible(uses.mirror);
    m_mirror->setCurrentIndex(static_cast<int>(m_choices.mirror));
    m_snap->setVisible(uses.snap);
    m_snap->setCurrentIndex(
        static_cast<int>(std::ranges::find(snapSteps, m_choices.snap) - snapSteps.begin()));
}

} // namespace sandtable

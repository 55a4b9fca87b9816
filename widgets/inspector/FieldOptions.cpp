#include "widgets/inspector/FieldOptions.h"

#include "brain/expression/ExpressionCompiler.h"
#include "project/ComponentTypes.h"
#include "project/Inheritance.h"
#include "project/NodeTypes.h"
#include "widgets/common/QtText.h"

#include <QCoreApplication>

namespace sandtable {
namespace {

struct OptionWords {
    Q_DECLARE_TR_FUNCTIONS(FieldOptions)
};

QString capitalised(const QString& text) {
    static const std::map<QString, QString> spellings{{"ai_alone", "The AI alone"},
                                                      {"2d", "2D"},
                                                      {"2d_y_up", "2D, with y up"},
                                                      {"cpp", "C++"},
                                                      {"csharp", "C#"},
                                                      {"typescript", "TypeScript"}};
    if (spellings.contains(text)) {
        return spellings.at(text);
    }
    return text.left(1).toUpper() + text.mid(1).replace('_', ' ');
}

QString optionName(const Project& project, const ObjectRef& target) {
    const auto component =
        target.kind == ObjectKind::ComponentField
            ? findName(project, {ObjectKind::ComponentType, componentOfField(project, target.id)})
            : std::nullopt;
    return toQt((component ? *component + ": " : "") + findName(project, target).value_or(""));
}

std::vector<ValueOption> referenceOptions(const Project& project, const ObjectRef& object,
                                          const std::string& section,
                                          const FieldDescriptor& field) {
    std::vector<ValueOption> options;
    for (const ObjectRef& target : listObjects(project, referredKind(field), object.document)) {
        // Only a transition refers to a node.
        if (target.kind != ObjectKind::Node ||
            isState(project.graphs.at(target.document)->nodes.at(target.id))) {
            options.push_back({optionName(project, target), target.id});
        }
    }
    if (section == archetypeDescriptor().id) {
        std::erase_if(options, [&](const ValueOption& option) {
            return std::ranges::count(lineageOf(project, std::get<Id>(option.value)), object.id) >
                   0;
        });
    }
    std::ranges::stable_sort(options, {}, &ValueOption::text);
    for (const ObjectRef& builtIn :
         field.offersBuiltIns ? listBuiltIns(referredKind(field)) : std::vector<ObjectRef>()) {
        options.push_back({optionName(project, builtIn), builtIn.id});
    }
    if (!field.required) {
        const QString none = referredKind(field) == ObjectKind::Storey ? OptionWords::tr("Ground")
                                                                       : OptionWords::tr("None");
        options.insert(options.begin(),
                       {field.emptyLabel.empty() ? none : toQt(field.emptyLabel), Id()});
    }
    return options;
}

} // namespace

std::optional<std::vector<ValueOption>>
dropDownOptions(const Project& project, const ObjectRef& object, const std::string& section,
                const FieldDescriptor& declared, const FieldDescriptor& concrete,
                const Value& value) {
    std::vector<ValueOption> options;
    if (concrete.type == FieldType::Key) {
        options = keyOptions(project, object,
                             [](const Key& key) { return key.fact == nullptr && !key.isInput; });
        if (concrete.optional) {
            options.insert(options.begin(), {declared.optional ? OptionWords::tr("Not kept")
                                                               : OptionWords::tr("None"),
                                             Binding()});
        }
    } else if (concrete.type == FieldType::Choice) {
        // An enum's options are shown as expressions must spell them.
        const bool isEnum = declared.type == FieldType::KeyValue || section == portsSection ||
                            isDeclaredSection(section);
        for (const std::string& choice : concrete.choices) {
            options.push_back({isEnum ? toQt(choice) : capitalised(toQt(choice)), choice});
        }
    } else if (concrete.type == FieldType::Actor) {
        options.push_back({OptionWords::tr("Nobody"), Id()});
    } else if (concrete.type == FieldType::Reference) {
        options = referenceOptions(project, object, section, declared);
    } else {
        return std::nullopt;
    }
    const Value shown = convertTo(concrete.valueType(), value).value_or(value);
    if (!concrete.isList && std::ranges::count(options, shown, &ValueOption::value) == 0) {
        QString text = OptionWords::tr("%1 (invalid)").arg(toQt(displayText(declared, value)));
        if (value == Value(Binding()) || value == Value(Id()) || shown == Value("")) {
            text = options.empty() ? OptionWords::tr("None exist yet") : OptionWords::tr("Choose…");
        }
        options.insert(options.begin(), {text, shown});
    }
    return options;
}

std::vector<ValueOption> keyOptions(const Project& project, const ObjectRef& object,
                                    const std::function<bool(const Key&)>& suits) {
    const KeyTable keys = keysInView(project, object);
    std::vector<ValueOption> options;
    for (const std::string& name : keys.names()) {
        if (suits(*keys.find(name))) {
            options.push_back({toQt(name), Binding{name}});
        }
    }
    return options;
}

} // namespace sandtable

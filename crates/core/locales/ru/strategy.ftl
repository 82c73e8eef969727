no-such-start = { $count ->
        [0] строки `старт` не задают ни одной позиции
       *[other] такой начальной позиции нет: в правилах их { $count }
    }
no-move-found = среди ходов, которые удалось просмотреть, не нашлось сохраняющего результат
ending-won = { $player } выигрывает
ending-draw = ничья
ending-over = условие окончания выполнено ещё до первого хода
ending-stuck = { $player } не может сделать ход, поэтому { $result }

## Tables

table-too-large = начальных позиций слишком много для таблицы
table-too-large-help = выберите часть ключом `--start` или выведите список: `lastmove solve --format csv`
table-heading = Кто выигрывает в каждой позиции (начинает { $player })
table-heap = куча
table-nth-heap = куча { $number }
table-below-start = В правилах одна начальная позиция, { $start }; показаны и меньшие.
table-around-answers = Из открытого диапазона показаны только позиции рядом с ответами.
table-open-range = Показано только начало открытого диапазона.
mark-won = В
mark-lost = П
mark-draw = Н
legend-won-in = выигрышная позиция: { $player } выигрывает за k ходов
legend-lost-in = проигрышная позиция: начинает { $first }, но { $player } выигрывает за k ходов
legend-won = выигрышная позиция: выигрывает { $player } (число ходов не подсчитано)
legend-lost = проигрышная позиция: выигрывает { $player } (число ходов не подсчитано)
cell-won-in = { $player } выигрывает за { tree-moves }
cell-won = выигрывает { $player }
legend-draw = ничья: выигрышной стратегии нет ни у кого
legend-over = игра окончена ещё до первого хода
legend-unknown = не удалось решить при заданных ограничениях

## Strategies

tree-lead = Стратегия: { $player } делает указанный ход, а { $opponent } — любой из возможных.
tree-lead-draw = Как не проиграть: { $player } делает указанный ход, а { $opponent } — любой из возможных.
slip-conclusion = В позиции { $start } { $opponent } может сделать такой первый ход, после которого { $player } выигрывает за { tree-moves }.
slip-best-play = Это лишь одна из возможных партий. При безошибочной игре: { $conclusion }
slip-lead = Показан каждый такой первый ход; дальше { $player } делает указанный ход, а { $opponent } — любой из возможных.
tree-see = см. [{ $number }]
tree-moves = { $moves } { $moves ->
        [one] ход
        [few] хода
       *[other] ходов
    }
tree-cut-at-depth = Дерево показано на { tree-moves } вперёд; там, где стоит «…», игра продолжается.
tree-cut-for-size = Всё дерево слишком велико и показано на { tree-moves } вперёд; там, где стоит «…», игра продолжается.
tree-too-wide = Первых ходов слишком много, чтобы нарисовать дерево.
tree-stopped = Дерево оборвано там, где стоит «…»: { $reason }.
sum-mex = Кучи независимы, поэтому у каждой есть число Гранди. Это mex — наименьшее из чисел 0, 1, 2, …, которого нет среди чисел Гранди позиций, достижимых за один ход.
sum-mex-of-parts = Если после хода остаётся несколько куч, берётся XOR их чисел Гранди.
sum-leads-to = ходы ведут в
sum-their-values = их числа Гранди
sum-mex-column = число Гранди (mex)
sum-and-so-on = Для остальных куч числа Гранди находятся так же.
sum-xor = Число Гранди позиции — это XOR чисел Гранди её куч: их складывают в двоичной записи без переносов.
sum-binary = в двоичной записи
sum-one-heap = Число Гранди кучи { $heap } равно { $value }, { $value ->
        [0] значит, тот, кто ходит, проигрывает.
       *[other] а не 0, значит, тот, кто ходит, выигрывает.
    }
sum-target = Чтобы XOR стал равен 0, число Гранди кучи { $heap } нужно изменить с { $value } на { $value } XOR { $xor } = { $target }.
sum-move = { $player } ходит { $step }, и получается { $values }.
sum-rule = После любого хода из позиции с нулевым XOR он становится ненулевым, а из такой позиции всегда есть ход обратно в 0. Поэтому { $player } каждый раз восстанавливает 0, и без ходов останется { $opponent }.
pairs-lead = Всякий раз, когда { $opponent } ходит в одну из позиций пары, { $player } ходит в другую:
pairs-lead-after-opening = Сначала { $player } ходит в { $position }. Затем всякий раз, когда { $opponent } ходит в одну из позиций пары, { $player } ходит в другую:
pairs-one-way = Пара со стрелкой → нужна только в одну сторону: в её вторую позицию { $opponent } попасть не может.
pairs-why = Каждая позиция, в которую может попасть { $opponent }, входит в пару, и пары не пересекаются. Пара всегда расходуется целиком, поэтому вторая её позиция ещё свободна и { $player } всегда может ответить. Позиции не повторяются, значит, игра закончится, и без хода останется { $opponent }.

## Playing

play-words-hint = подсказка
play-words-undo = отмена назад
play-words-moves = ходы
play-words-help = помощь справка
play-words-quit = выход
play-begin = Вы — { $player }. Начальная позиция: { $start }.
play-help = Введите команду хода или позицию после него; либо: подсказка, отмена, ходы, выход.
play-undone = Снова позиция { $position }.
play-nothing-to-undo = Вы ещё не сделали ни одного хода.
play-more-moves = Показаны не все ходы.
play-guess = Позицию решить не удалось ({ $reason }), поэтому этот ход может быть не лучшим.
play-used = Уже были: { $used }
play-end = Игра окончена: { $result }.
hint-won = Вы можете выиграть: сделайте ход { $step }.
hint-won-in = Вы можете выиграть за { tree-moves }: сделайте ход { $step }.
hint-draw = Выигрышной стратегии у вас нет, но ход { $step } сохраняет ничью.
hint-lost = При безошибочной игре соперника проигрывает любой ход. Можно попробовать { $step }.
hint-unknown = Позицию решить не удалось ({ $reason }). Можно попробовать { $step }.
illegal-ambiguous = Подходит несколько ходов: { $moves }. Введите позицию после хода или его номер со знаком #.
illegal-revisit = Так нельзя: позиция { $position } в этой партии уже была.
illegal-once = Так нельзя: этот ход разрешён один раз за партию, и он уже сделан.
illegal-once-each = Так нельзя: этот ход разрешён каждому игроку один раз, и вы его уже сделали.
illegal-opponents-last = Так нельзя: запрещено повторять последний ход соперника.
illegal-own-last = Так нельзя: запрещено повторять свой последний ход.
illegal-either-last = Так нельзя: запрещено повторять и свой последний ход, и последний ход соперника.
illegal-position = Так нельзя: получится { $position }. { $rule }.
illegal-condition = Так нельзя: для этого хода нужно условие `{ $condition }`.
illegal-opponents-move = Так нельзя: так ходит только { $player }.
illegal-too-large = После этого хода число не поместится в 64 бита.
illegal-not-found = Такой ход не найден, но ходов слишком много, чтобы просмотреть все. Попробуйте ввести позицию после него.
illegal-no-such-move = Такого хода здесь нет. Возможные ходы: { $moves }

## The rules in words

say-players = { $first } и { $second } ходят по очереди, начинает { $first }.
say-constants = Константы: { $constants }.
say-heap-names = Кучи называются { $names }.
say-memory = В позицию входит также переменная { $name }; вначале она равна { $value }.
say-start = В начале игры { $start }.
say-heaps = { $count ->
        [1] одна куча размера { $heaps }
        [one] { $count } куча ({ $heaps })
        [few] { $count } кучи ({ $heaps })
       *[other] { $count } куч ({ $heaps })
    }
say-heap-list = кучи { $heaps }
say-start-count = Всего { $count } { $count ->
        [one] начальная позиция
        [few] начальные позиции
       *[other] начальных позиций
    }.
say-present-size = В ходах и условиях конца { $name } — нынешний размер своей кучи.
say-starting-size = В ходах и условиях конца { $name } — размер кучи в начале игры, а не нынешний.
say-rounded-root = √{ $value } с округлением вниз
say-moves = За один ход можно сделать одно из действий:
say-moves-of = { $player } за один ход может сделать одно из действий:
say-no-moves-of = { $player } не может сделать никакого хода.
say-target = { $kind ->
        [only] кучу
        [any] любую одну кучу
        [other] другую кучу
       *[named] { $name }
    }
say-to-number = { $kind ->
        [only] к числу
        [any] к любому одному из чисел
        [other] к другому числу
       *[named] к { $name }
    }
say-add = увеличить { say-target } на { $value }
say-subtract = уменьшить { say-target } на { $value }
say-multiply = умножить { say-target } на { $value }
say-divide = разделить { say-target } на { $value } (должно делиться нацело)
say-floor-divide = разделить { say-target } на { $value } с округлением вниз
say-append = приписать { $value } { say-to-number } справа
say-prepend = приписать { $value } { say-to-number } слева
say-replace = заменить { say-target } на { $value }
say-split = заменить { say-target } кучами { $parts }
say-octal = выбрать { say-target } и { $ways }
say-octal-digit = взять { $taken } (куч на её месте остаётся { $left })
say-pass = пропустить ход
say-for = { $what }, где { $names } { $set }
say-if = { $what }, если { $condition }
say-provided = { $what } при условии, что { $condition }
say-once = { $what } (не больше одного раза за партию)
say-once-each = { $what } (каждому игроку не больше одного раза)
say-set = из { $set }
say-range = от { $from } до { $to }
say-range-from = от { $from } и больше
say-range-to = не больше { $to }
say-step = { $range } с шагом { $step }
say-heap-name = куча
say-other-name = другая
say-the-heap = куча
say-total = сумма всех куч
say-product = произведение всех куч
say-largest = наибольшая куча
say-smallest = наименьшая куча
say-and = и
say-or = или
say-not = неверно, что { $condition }
say-in = { $value } — число { $set }
say-prime = { $value } — простое число
say-equal = { $left } = { $right }
say-not-equal = { $left } ≠ { $right }
say-less = { $left } меньше { $right }
say-at-most = { $left } не больше { $right }
say-greater = { $left } больше { $right }
say-at-least = { $left } не меньше { $right }
say-rule = { $rule }.
say-numbers-default = Куча не может стать меньше 0
say-numbers-any = Размер кучи может быть любым целым числом
say-numbers = Размер каждой кучи должен быть числом { $set }
say-allowed = Ход разрешён, только если после него { $condition }
say-no-revisit = Нельзя ходить в позицию, которая уже была в партии, в том числе в начальную.
say-no-opponents-last = Нельзя повторять последний ход соперника.
say-no-own-last = Нельзя повторять свой последний ход.
say-ending = Если после хода { $condition }, { $result }.
say-later-ending = Иначе, если { $condition }, { $result }.
say-mover-wins = сделавший этот ход выигрывает
say-mover-loses = сделавший этот ход проигрывает
say-nobody-wins = игра заканчивается вничью
say-player-wins = выигрывает { $player }, чей бы ход это ни был
say-stuck-loses = Кто не может сделать ход, проигрывает.
say-stuck-wins = Кто не может сделать ход, выигрывает.
say-stuck-draws = Если игрок не может сделать ход, игра заканчивается вничью.
say-stuck-player-wins = Если любой из игроков не может сделать ход, выигрывает { $player }.
say-for-each = для каждого { $names } — { $what }
say-question = Вопрос { $label }: { $what }.
say-question-where = { $what } при условии, что { $condition }
say-ask-all = все значения { $values }
say-ask-min = наименьшее значение { $values }
say-ask-max = наибольшее значение { $values }
say-ask-least = { $count ->
        [1] { say-ask-min }
        [2] два наименьших значения { $values }
        [3] три наименьших значения { $values }
        [few] { $count } наименьших значения { $values }
       *[other] { $count } наименьших значений { $values }
    }
say-ask-greatest = { $count ->
        [1] { say-ask-max }
        [2] два наибольших значения { $values }
        [3] три наибольших значения { $values }
        [few] { $count } наибольших значения { $values }
       *[other] { $count } наибольших значений { $values }
    }
say-ask-sum = сумма { $values } по начальным позициям
say-ask-product = произведение { $values } по начальным позициям
say-ask-count = число начальных позиций
say-wins = { $player } имеет выигрышную стратегию
say-draw = выигрышной стратегии нет ни у кого
say-wins-in = { $moves ->
        [1] { $player } может гарантированно выиграть своим первым ходом
        [2] { $player } может гарантированно выиграть своим вторым ходом, но не первым
       *[other] { $player } может гарантированно выиграть за { tree-moves }, но не быстрее
    }
say-wins-within = { $player } может гарантированно выиграть за { tree-moves } или быстрее
say-wins-in-after-slip = { $moves ->
        [1] { $opponent } может сделать неудачный первый ход, после которого { $player } выигрывает своим первым ходом
       *[other] { $opponent } может сделать такой первый ход, после которого { say-wins-in }
    }
say-wins-within-after-slip = { $opponent } может сделать такой первый ход, после которого { say-wins-within }
say-first-moves = Из позиции { $start } { $player } может сделать такие ходы:
say-no-first-moves = В позиции { $start } { $player } не может сделать ход.

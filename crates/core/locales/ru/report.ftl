player-first = Петя
player-second = Ваня
winner-draw = ничья
winner-over = окончена
winner-unknown = неизвестно
csv-separator = ;
range-with-step = { $range } шаг { $step }

## Many starts

answer-none = таких нет
answer-set = подходят { $set }
answer-set-so-far = подходят по меньшей мере { $set }
starts-of-all = в { $count } { $count ->
        [one] начальной позиции
       *[other] начальных позициях
    } из { $total }
starts-won = { $player } выигрывает { starts-of-all }
starts-drawn = Ничья { starts-of-all }
starts-over = Игра уже окончена { starts-of-all }
starts-unknown = Победитель неизвестен { starts-of-all }
column-start = старт
column-winner = победитель
column-moves = ходов до победы
column-grundy = число Гранди
column-winning-move = выигрышный ход
column-winning-moves = выигрышные ходы
column-legal-moves = возможные ходы
searched-to = Открытый диапазон просмотрен до { $reach }.
footer-time = Время: { $seconds } с.
footer-method = Метод: { $methods }. { footer-time }
stats-positions = Просмотрено позиций: { $count }
stats-longest-line = Самый длинный вариант: { $count } { $count ->
        [one] ход
        [few] хода
       *[other] ходов
    }

## One start

single-won = Из позиции { $start } выигрывает { $player }.
single-won-in = Из позиции { $start } выигрывает { $player } за { $moves } { $moves ->
        [one] ход
        [few] хода
       *[other] ходов
    }.
single-draw = В позиции { $start } ничья: выигрышной стратегии нет ни у кого.
single-over = В позиции { $start } игра уже окончена.
single-unknown = Кто выигрывает из позиции { $start }, неизвестно.
single-grundy = Число Гранди: { $value }
single-xor = { $values } = { $sum }, { $sum ->
        [0] значит, тот, кто ходит, проигрывает.
       *[other] а не 0, значит, тот, кто ходит, выигрывает.
    }
single-legal-moves = Возможные первые ходы: { $moves }
single-winning-move = Выигрышный ход: { $position }
single-winning-moves = { $count ->
        [1] Единственный выигрышный ход
       *[other] Выигрышные ходы
    }: { $moves }
single-heap-change = из кучи номер { $number }, в которой { $from }, сделать { $to }
game-whole = Партия, в которой { $player } следует выигрышной стратегии:
game-beginning = Начало партии, в которой { $player } следует выигрышной стратегии:
game-no-move = { $player } не может сделать ход.

## Built-in examples

example-three-heaps = три кучи, за ход берут от одной до трёх монет: mex и XOR
example-exam = задания 19–21 ЕГЭ по информатике
example-matches = 21 спичка: берут от одной до трёх, взявший последнюю проигрывает
example-nim = ним: из одной кучи берут сколько угодно
example-exam-one-heap = задания ЕГЭ с одной кучей
example-exam-no-repeat = задание в духе ЕГЭ: нельзя повторять ход соперника
example-ege = то же, что `exam`, но записано по-русски
example-wythoff = игра Витхоффа: берут из одной кучи или поровну из обеих
example-squares = за ход берут точный квадрат
example-fibonacci-nim = ним Фибоначчи: позиция помнит последний ход
example-empty-and-divide = две коробки и короткое правило для любых чисел: попробуйте `lastmove formula`
example-kayles = кегли: восьмеричная игра, числа Гранди имеют период 12
example-grundys-game = игра Гранди: кучу делят на две неравные части
example-juniper-green = «Джунипер Грин»: называют ещё не названный делитель или кратное
example-prohibitions = игра с запретами Лебедева: у Пети тройка, числа до 32
example-prohibitions-31 = та же игра с числами до 31
example-prohibitions-29 = та же игра, как в тексте статьи: у Пети двойка, числа меньше 30

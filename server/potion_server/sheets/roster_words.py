"""The words by which class lists head their columns, and mark the rows that are not children."""

from potion_server.sheets.table import vocabulary

# Headings are matched with these words taken out, so "Student's first name" is "first name".
CHILD = vocabulary(
    "student, students, pupil, pupils, child, children, childs, learner, learners, kid, kids, player,"
    "players, scholar, ученик, ученика, ученики, учеников, ученица, ученицы, учащийся, учащегося, учащиеся,"
    "учащихся, обучающийся, обучающегося, обучающиеся, обучающихся, ребёнок, ребёнка, дети, детей,"
    "воспитанник, воспитанника, игрок, учень, учня, Schüler, Schülers, Schülerin, Schülerinnen, Schueler,"
    "Kindes, Kinder, élève, élèves, enfant, enfants, alumno, alumna, alumnos, alumnas, alumnado, estudiante,"
    "estudiantes, aluno, alunno, leerling, uczeń, ucznia"
)
FILLERS = vocabulary(
    "s, of, the, and, legal, official, des, der, und, in, innen, de, du, l, et, del, y, a, do"
)

GIVEN = vocabulary(
    "first name, first names, first, given name, given names, given, forename, forenames, christian name,"
    "fname, name first, имя, имена, ім'я, Vorname, Vornamen, prénom, prénoms, nombre, nombres,"
    "primer nombre, voornaam, imię, primeiro nome, förnamn, fornavn, etunimi"
)
FAMILY = vocabulary(
    "last name, last names, last, surname, surnames, family name, lname, name last, second name,"
    "last initial, фамилия, фамилии, прізвище, Nachname, Familienname, Zuname, nom famille, apellido,"
    "apellidos, primer apellido, apellido paterno, er apellido, achternaam, nazwisko, cognome, sobrenome,"
    "apelido, efternamn, etternavn, sukunimi"
)
SECOND_FAMILY = vocabulary("segundo apellido, apellido materno")
PATRONYMIC = vocabulary("отчество, по батькові, middle name, middle, patronymic")
WHOLE = vocabulary(
    "full name, full names, display name, sortable name, ФИО, ФИ, Ф.И.О., полное имя, ПІБ,"
    "vollständiger Name, nom complet, nombre completo, nome completo, Schülername"
)
# The whole name when alone, and otherwise whichever half no other column holds.
PLAIN = vocabulary("name, names, Namen, nom, noms, nome, naam, namn, navn")
NICKNAME = vocabulary(
    "preferred name, preferred first name, preferred forename, chosen name, known as, nickname, Rufname,"
    "roepnaam, prénom usuel"
)
JOINING = vocabulary("и, та, i, e")

OTHER_HEADINGS = vocabulary(
    "id, no, nr, number, score, scores, grade, grades, marks, points, class, group, year, room, email,"
    "email address, phone, address, username, login, password, date, date of birth, dob, birthday, gender,"
    "sex, notes, comment, role, status, sourcedId, student id, student number, upn, kind, count, colour,"
    "color, teacher, parent, parent name, guardian, subject, item, номер, п/п, балл, баллы, оценка, класс,"
    "группа, почта, телефон, адрес, логин, пароль, дата, дата рождения, возраст, примечание, вид, Klasse,"
    "Note, Punkte, Geburtsdatum, classe, date de naissance, clase, grupo, nota, correo"
)

ROLE = vocabulary("role, roles, type, user type, account type, user role, роль, тип, должность, Rolle, rol")
STATUS = vocabulary("status, enrollment status, enrolment status, статус, statut, estado")
ADULT = vocabulary(
    "teacher, teachers, coteacher, instructor, aide, assistant, ta, staff, administrator, admin, principal,"
    "proctor, counselor, observer, parent, parents, guardian, guardians, relative, mother, father, contact,"
    "TeacherEnrollment, districtAdministrator, siteAdministrator, systemAdministrator, учитель, учителя,"
    "учительница, педагог, преподаватель, воспитатель, руководитель, руководителя, директор, администратор,"
    "родитель, родителя, родители, родителей, мать, матери, мама, отец, отца, папа, Lehrer, Lehrerin,"
    "Lehrkraft, Klassenlehrer, Klassenlehrerin, Eltern, Mutter, Vater, enseignant, enseignante, professeur,"
    "responsable, profesor, profesora, docente, maestra, tutor, tutora"
)
# Those of the above that nobody has in their name, or not as its first word.
ADULT_OPENINGS = vocabulary(
    "teacher, teachers, mr, mrs, ms, miss, dr, учитель, учительница, классный, кл, воспитатель, директор,"
    "Frau, Herr, Lehrer, Lehrerin, Lehrkraft, Klassenlehrer, Klassenlehrerin, Mme, enseignant, enseignante,"
    "Sra, profesor, profesora"
)
GONE = vocabulary(
    "tobedeleted, deleted, inactive, withdrawn, dropped, left, leaver, archived, выбыл, выбыла, отчислен,"
    "отчислена, переведён, переведена"
)

# What gradebooks write in the name column of a row that is not a child.
LABELS = vocabulary(
    "date, due date, due, points, points possible, possible points, max points, maximum points, max score,"
    "maximum, minimum, out of, weight, category, average, averages, class average, class mean, mean, median,"
    "sum, count, test student, student test, manual posting, muted, students, pupils, children, учеников,"
    "учащихся, человек, boys, girls, absent, present, n/a, дата, баллы, балл, срок сдачи, максимальный балл,"
    "мальчики, девочки, мальчиков, девочек, Datum, Punkte, Jungen, Mädchen, garçons, filles, fecha, puntos,"
    "niños, niñas"
)
LABEL_OPENINGS = vocabulary(
    "total, totals, subtotal, average, printed, generated, exported, created, updated, итого, итог, всего,"
    "средний, средняя, среднее, подпись, Gesamt, Summe, Anzahl, Durchschnitt, moyenne, effectif, promedio"
)
TITLE_WORDS = vocabulary(
    "class, classes, classroom, roster, register, group, school, kindergarten, reception, grade, класс,"
    "класса, список, группа, группы, школа, журнал, Klasse, Klassenliste, Gruppe, classe, liste, groupe,"
    "clase, lista, grupo, curso"
)
NUMBERED_TITLE_WORDS = vocabulary(
    "year, table, team, room, term, period, page, list, стол, команда, страница"
)
NOT_NAMES = vocabulary(
    "male, female, boy, girl, yes, no, true, false, present, absent, active, student, муж, жен, да, нет"
)
